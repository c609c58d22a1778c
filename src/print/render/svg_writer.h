/* Writes the SVG elements that maze images and plots use. Coordinates are integers, so the output
 * does not depend on the locale's decimal separator. */
#pragma once

#include "io/output.h"

/* Neutral colors, and the Okabe-Ito palette, whose colors are distinguishable with every common
 * form of color blindness. Each value is 0xRRGGBB. */
enum ms_named_color {
    MS_BLUE = 0x0072B2,
    MS_VERMILION = 0xD55E00,
    MS_GREEN = 0x009E73,
    MS_PURPLE = 0xCC79A7,
    MS_ORANGE = 0xE69F00,
    MS_SKY_BLUE = 0x56B4E9,
    MS_NEAR_BLACK = 0x222222,
    MS_GRAY = 0x666666,
    MS_LIGHT_GRAY = 0xE3E3E3,
    MS_WHITE = 0xFFFFFF,
};

/* The approximate width in pixels of a character at the default font size. */
constexpr int64_t MS_SVG_CHARACTER_WIDTH = 7;

/* Opens the root element and fills it with white. */
void ms_svg_begin(struct ms_output *out, int64_t width, int64_t height);
void ms_svg_end(struct ms_output *out);

/* In both style structs, a zero field selects the default. */
struct ms_text_style {
    int64_t size;
    enum { MS_ANCHOR_START, MS_ANCHOR_MIDDLE, MS_ANCHOR_END } anchor;
    bool is_bold;
    bool is_muted; /* gray, and by default smaller */
};

struct ms_line_style {
    unsigned color;
    unsigned width;
    unsigned dash, gap; /* lengths in pixels; both 0 for a solid line */
};

/* Escapes `text`, which may therefore be untrusted. */
void ms_svg_draw_text(struct ms_output *out, int64_t x, int64_t y, struct ms_text_style style,
                      const char *text);
void ms_svg_draw_line(struct ms_output *out, int64_t x1, int64_t y1, int64_t x2, int64_t y2,
                      struct ms_line_style style);
void ms_svg_fill_rect(struct ms_output *out, int64_t x, int64_t y, int64_t width, int64_t height,
                      unsigned color);

#define MS_TEXT_STYLE(...) ((struct ms_text_style){__VA_ARGS__})
#define MS_LINE_STYLE(...) ((struct ms_line_style){__VA_ARGS__})
