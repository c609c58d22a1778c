#include "parse/cell_list/cell_walls.h"

/* Returns the walls on which cell `col` of `row` disagrees with its upper and left neighbors.
 * `walls` points to the start of that row. */
MS_INLINE uint8_t find_conflicts(const uint8_t *walls, int64_t cols, int32_t row, int32_t col) {
    return (uint8_t)((row ? (walls[col] ^ walls[col - cols] >> 2) & MS_WALL_NORTH : 0) |
                     (col ? (walls[col] ^ walls[col - 1] << 2) & MS_WALL_WEST : 0));
}

/* Fails at the first conflict in `row`, which starts at `walls` and must have one. */
static enum ms_status report_conflict(const uint8_t *walls, int64_t cols, int32_t row,
                                      struct ms_pos *conflict, struct ms_error *error) {
    int32_t col = 0;
    while (!find_conflicts(walls, cols, row, col))
        col++;
    *conflict = (struct ms_pos){row, col};
    const bool is_above = find_conflicts(walls, cols, row, col) & MS_WALL_NORTH;
    return ms_fail(
        error, MS_BAD_INPUT,
        "cells %d,%d and %d,%d (ROW,COL from the top left) disagree about the wall between them",
        row - is_above, col - !is_above, row, col);
}

/* Sets bit `first` + 2 * col of `bitmap_row` for each cell that has no wall on `side`. */
static void write_open_sides(const uint8_t *walls, size_t cols, unsigned side, uint64_t *bitmap_row,
                             size_t first) {
    for (size_t col = 0; col < cols; col += 32) {
        uint64_t open = 0;
        for (size_t i = MS_MIN(cols - col, 32U); i--;)
            open = 4 * open + !(walls[col + i] & side);
        ms_bits_or_word(bitmap_row, first + 2 * col, open);
    }
}

enum ms_status ms_build_maze_from_walls(const uint8_t *walls, int64_t rows, int64_t cols,
                                        struct ms_parsed_maze *parsed, struct ms_pos *conflict,
                                        struct ms_error *error) {
    MS_TRY(ms_maze_create(rows, cols, MS_WALLS_THIN, &parsed->maze, error));
    const struct ms_bitmap *open = &parsed->maze->open;
    write_open_sides(walls, (size_t)cols, MS_WALL_NORTH, ms_bitmap_get_row(open, 0), 1);
    for (int32_t row = 0; row < rows; row++, walls += cols) {
        uint8_t conflicts = find_conflicts(walls, cols, row, 0);
        for (int32_t col = 1; col < cols; col++)
            conflicts |= find_conflicts(walls, cols, row, col);
        if (conflicts) return report_conflict(walls, cols, row, conflict, error);
        ms_bitmap_set(open, 2 * row + 1, 0, !(*walls & MS_WALL_WEST));
        write_open_sides(walls, (size_t)cols, MS_WALL_EAST, ms_bitmap_get_row(open, 2 * row + 1),
                         2);
        write_open_sides(walls, (size_t)cols, MS_WALL_SOUTH, ms_bitmap_get_row(open, 2 * row + 2),
                         1);
    }
    ms_close_border_gaps(parsed);
    return MS_OK;
}

enum ms_status ms_build_micromouse_maze(const uint8_t *walls, size_t side,
                                        struct ms_parse_result *result, struct ms_error *error) {
    MS_AUTO_FREE uint8_t *row_major = ms_alloc(side * side);
    if (!row_major) return ms_fail_out_of_memory(error);
    for (size_t i = 0; i < side * side; i++)
        row_major[(side - 1 - i % side) * side + i / side] = walls[i];
    result->default_endpoints = MS_DEFAULT_MICROMOUSE;
    return ms_build_maze_from_walls(row_major, (int64_t)side, (int64_t)side, &result->parsed,
                                    &(struct ms_pos){}, error);
}

void ms_close_border_gaps(struct ms_parsed_maze *parsed) {
    constexpr int MAX_GAPS = 4; /* a border with this many gaps is still an outer wall */
    const struct ms_maze *maze = parsed->maze;
    const struct ms_bitmap *open = &maze->open;
    ms_parsed_maze_analyze_border(parsed);
    parsed->border.is_wall |= parsed->border.gap_count <= MAX_GAPS;
    for (size_t i = 0; i < 2; i++)
        parsed->border.gaps[i] =
            (struct ms_pos){MS_MIN(parsed->border.gaps[i].row / 2, maze->rows - 1),
                            MS_MIN(parsed->border.gaps[i].col / 2, maze->cols - 1)};
    for (int32_t row = 0; row < open->rows; row++)
        for (int32_t col = 0; col < open->cols;
             col += row == 0 || row == open->rows - 1 ? 1 : open->cols - 1)
            ms_bitmap_set(open, row, col, false);
}
