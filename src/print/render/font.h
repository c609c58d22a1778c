/* A built-in 5x9 bitmap font, so that raster output needs no font file. */
#pragma once

/* The metrics, in font pixels. Text is drawn at an integer multiple of this size. */
constexpr int MS_FONT_COLS = 5;
constexpr int MS_FONT_ROWS = 9;
constexpr int MS_FONT_ASCENT = 7; /* rows above the baseline */
constexpr int MS_FONT_ADVANCE = 6;
constexpr int MS_FONT_LINE_HEIGHT = 10;

/* Returns MS_FONT_ROWS bytes, top row first, each with its leftmost column in bit MS_FONT_COLS - 1.
 * An unsupported `character` gets the glyph of '?'. */
const char *ms_font_get_glyph(char character);
