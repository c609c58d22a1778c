#include "parse/line_art/lattice.h"
#include <string.h>

#define WALL_HINT "if every character is a tile, name the walls with --wall=CHARS"

/* Sets *left and *right to the outermost columns that have a post or a vertical wall. */
static void find_outer_columns(const struct ms_drawing *drawing, size_t *left, size_t *right) {
    *left = SIZE_MAX;
    *right = 0;
    for (size_t line = 0; line < drawing->lines.count; line++) {
        const char *strokes = ms_get_line_strokes(drawing, line);
        for (const char *kind = "|+"; *kind; kind++) {
            const char *first = memchr(strokes, *kind, drawing->lines.items[line].length);
            const char *last = memrchr(strokes, *kind, drawing->lines.items[line].length);
            if (!first) continue;
            *left = MS_MIN(*left, (size_t)(first - strokes));
            *right = MS_MAX(*right, (size_t)(last - strokes));
        }
    }
}

/* True if a stroke of `kind` shows a cell boundary at `col`. In a drawing without posts, a
 * horizontal wall starts just after the boundary. */
static bool is_column_boundary(const char *strokes, size_t col, char kind) {
    if (kind != MS_STROKE_HORIZONTAL) return strokes[col] == kind;
    return strokes[col] == ' ' && strokes[col + 1] == MS_STROKE_HORIZONTAL;
}

/* True if every stroke of `kind` between `left` and `end` is a multiple of `width` from `left`. Two
 * counts are much faster than a test of each stroke. */
static bool is_aligned(const char *strokes, size_t left, size_t end, size_t width, char kind) {
    uint32_t misaligned_count = 0;
    for (size_t col = left; col < end; col++)
        misaligned_count += strokes[col] == kind;
    for (size_t col = left; misaligned_count && col < end; col += width)
        misaligned_count -= strokes[col] == kind;
    return !misaligned_count;
}

/* Reduces the cell width to the greatest common divisor of the offsets of all strokes of `kind`. */
static enum ms_status refine_cell_width(struct ms_drawing *drawing, size_t right, char kind,
                                        struct ms_error *error) {
    struct ms_line_art_layout *layout = &drawing->layout;
    for (size_t line = 0; line < drawing->lines.count; line++) {
        const char *strokes = ms_get_line_strokes(drawing, line);
        size_t end = MS_MIN(right, MS_MAX(drawing->lines.items[line].length, 1U) - 1);
        if (kind != MS_STROKE_HORIZONTAL &&
            is_aligned(strokes, layout->left, end, layout->width, kind))
            continue;
        for (size_t col = layout->left, phase = 0; col < end;
             col++, phase = phase + 1 == layout->width ? 0 : phase + 1) {
            if (!phase || !is_column_boundary(strokes, col, kind)) continue;
            layout->width = ms_gcd(phase, layout->width);
            phase = 0;
            if (layout->width < 2)
                return ms_fail_at(error, ms_get_stroke_location(drawing, line, col),
                                  "this wall is not aligned with the others; " WALL_HINT);
        }
    }
    return MS_OK;
}

static bool has_horizontal_walls(const struct ms_drawing *drawing, size_t line, size_t right) {
    size_t left = drawing->layout.left, end = MS_MIN(right + 1, drawing->lines.items[line].length);
    return left < end &&
           (memchr(ms_get_line_strokes(drawing, line) + left, MS_STROKE_HORIZONTAL, end - left) ||
            memchr(ms_get_line_strokes(drawing, line) + left, MS_STROKE_POST, end - left));
}

static enum ms_status find_cell_width(struct ms_drawing *drawing, size_t right,
                                      struct ms_error *error) {
    struct ms_line_art_layout *layout = &drawing->layout;
    /* Inner posts take precedence, so that a misaligned '|' is an error rather than reducing the
     * cell width. */
    layout->width = right - layout->left;
    MS_TRY(refine_cell_width(drawing, right, MS_STROKE_POST, error));
    if (layout->width != right - layout->left) return MS_OK;
    MS_TRY(refine_cell_width(drawing, right, MS_STROKE_VERTICAL, error));
    const size_t bar_spacing = layout->width;
    if (layout->has_underscores && bar_spacing == 2) return MS_OK;
    const enum ms_status status = refine_cell_width(drawing, right, MS_STROKE_HORIZONTAL, error);
    if (status == MS_OK || !layout->has_underscores) return status;
    /* Underscores may continue across cell boundaries, so only vertical walls determine the width.
     * An even `bar_spacing` above 3 that is not a multiple of 3 implies a cell width of 2. */
    layout->width = bar_spacing > 3 && bar_spacing % 2 == 0 && bar_spacing % 3 ? 2 : bar_spacing;
    return MS_OK;
}

static enum ms_status find_cell_height(struct ms_drawing *drawing, size_t right,
                                       struct ms_error *error) {
    struct ms_line_art_layout *layout = &drawing->layout;
    const size_t last = drawing->lines.count - 1;
    layout->height = layout->has_underscores && layout->width == 2 ? 1 : last;
    for (size_t line = 1; line <= last; line++) {
        if (has_horizontal_walls(drawing, line, right))
            layout->height = ms_gcd(line, layout->height);
        if (layout->height < 2 && !layout->has_underscores)
            return ms_fail_at(error, ms_get_stroke_location(drawing, line, layout->left),
                              "this wall is not aligned with the others; " WALL_HINT);
    }
    if (layout->has_underscores && layout->height > 2) layout->height = 2 - layout->height % 2;
    /* Without posts or horizontal walls, a gap in the left wall at line 2 shows a row boundary. */
    if (layout->height > 3 && layout->height % 2 == 0 &&
        ms_get_stroke(drawing, 2, layout->left) == ' ')
        layout->height = 2;
    return MS_OK;
}

enum ms_status ms_find_drawing_lattice(struct ms_drawing *drawing, struct ms_error *error) {
    struct ms_line_art_layout *layout = &drawing->layout;
    const size_t last = drawing->lines.count - 1;
    size_t right;
    find_outer_columns(drawing, &layout->left, &right);
    if (layout->left >= right || right - layout->left < 2 || !last)
        return ms_fail_at(error, ms_get_stroke_location(drawing, 0, 0),
                          "this drawing has no cells between its sides; " WALL_HINT);
    if (!has_horizontal_walls(drawing, last, right))
        return ms_fail_at(error, ms_get_stroke_location(drawing, last, layout->left),
                          "this drawing has no bottom wall; are lines missing?");
    MS_TRY(find_cell_width(drawing, right, error));
    MS_TRY(find_cell_height(drawing, right, error));
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the height is a divisor of `last`
    drawing->rows = (int64_t)(last / layout->height);
    drawing->cols = (int64_t)((right - layout->left) / layout->width);
    return MS_OK;
}
