#include "print/render/svg_writer.h"

#include "print/core/markup.h"

void ms_svg_begin(struct ms_output *out, int64_t width, int64_t height) {
    ms_write_formatted(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%ld\" height=\"%ld\" viewBox=\"0 0 %ld %ld\" "
        "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"#222222\">\n",
        width, height, width, height);
    ms_svg_fill_rect(out, 0, 0, width, height, MS_WHITE);
}

void ms_svg_end(struct ms_output *out) {
    ms_write_text(out, "</svg>\n");
}

void ms_svg_draw_text(struct ms_output *out, int64_t x, int64_t y, struct ms_text_style style,
                      const char *text) {
    constexpr int64_t MUTED_FONT_SIZE = 11;
    if (style.is_muted && !style.size) style.size = MUTED_FONT_SIZE;
    ms_write_formatted(out, "<text x=\"%ld\" y=\"%ld\"", x, y);
    if (style.is_bold) ms_write_text(out, " font-weight=\"bold\"");
    if (style.is_muted) ms_write_formatted(out, " fill=\"#%06X\"", (unsigned)MS_GRAY);
    if (style.size) ms_write_formatted(out, " font-size=\"%ld\"", style.size);
    if (style.anchor)
        ms_write_formatted(out, " text-anchor=\"%s\"",
                           style.anchor == MS_ANCHOR_END ? "end" : "middle");
    ms_write_char(out, '>');
    ms_out_escaped(out, text);
    ms_write_text(out, "</text>\n");
}

void ms_svg_draw_line(struct ms_output *out, int64_t x1, int64_t y1, int64_t x2, int64_t y2,
                      struct ms_line_style style) {
    ms_write_formatted(out, "<path d=\"M%ld %ldL%ld %ld\" stroke=\"#%06X\"", x1, y1, x2, y2,
                       style.color);
    if (style.width) ms_write_formatted(out, " stroke-width=\"%u\"", style.width);
    if (style.dash) ms_write_formatted(out, " stroke-dasharray=\"%u %u\"", style.dash, style.gap);
    ms_write_text(out, "/>\n");
}

void ms_svg_fill_rect(struct ms_output *out, int64_t x, int64_t y, int64_t width, int64_t height,
                      unsigned color) {
    ms_write_formatted(out,
                       "<rect x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\" fill=\"#%06X\"/>\n",
                       x, y, width, height, color);
}
