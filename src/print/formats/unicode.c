/* Thin walls in Unicode box-drawing characters. */
#include "print/text/line_art.h"

static const struct ms_line_art_style box_drawing = {
    "───", "│", {"·", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"}};

/* Corners inside a straight wall, which box drawing does not distinguish from the wall. */
constexpr ms_sides VERTICAL_SIDES = 1 << MS_UP | 1 << MS_DOWN;
constexpr ms_sides HORIZONTAL_SIDES = 1 << MS_LEFT | 1 << MS_RIGHT;

/* True if the visible corners determine the cell size: they do not all lie on a coarser lattice. */
static bool is_cell_size_unambiguous(const struct ms_bitmap *open) {
    size_t row_period = (size_t)open->rows / 2, col_period = (size_t)open->cols / 2;
    for (int32_t row = 2; row < open->rows - 1 && row_period * col_period > 1; row += 2) {
        for (int32_t col = 2; col < open->cols - 1; col += 2) {
            ms_sides exits =
                ms_bitmap_get_neighbor_mask(open, ms_bitmap_get_index(open, row, col), 1);
            if (exits == VERTICAL_SIDES || exits == HORIZONTAL_SIDES) continue;
            row_period = ms_gcd((size_t)row / 2, row_period);
            col_period = ms_gcd((size_t)col / 2, col_period);
        }
    }
    return row_period * col_period == 1;
}

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    /* Draw the hidden corners too, if the parser would otherwise infer larger cells. */
    struct ms_line_art_style style = box_drawing;
    if (!is_cell_size_unambiguous(&maze->open))
        style.corners[VERTICAL_SIDES] = style.corners[HORIZONTAL_SIDES] = "┼";
    return ms_print_line_art_maze(printer, maze, &style, error);
}

const struct ms_format ms_format_unicode = {
    .info = {"unicode", "thin walls, in box drawing", nullptr, .needs_thin_walls = true},
    .print_maze = print_maze,
};
