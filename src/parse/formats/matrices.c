/* The format of School 21: the size, a matrix with 1 for each cell that has a right wall, an empty
 * line, and a matrix with 1 for each cell that has a bottom wall. */
#include "io/fields.h"
#include "parse/cell_list/cell_walls.h"
#include "parse/formats/dialect.h"

constexpr int MAX_SIDE = 50; /* the limit in the course's specification */

struct wall_matrices {
    int64_t rows, cols;
    uint8_t walls[MAX_SIDE * MAX_SIDE];
    size_t input_size; /* the bytes that have been peeked */
};

/* Adds the next matrix to `matrices` as the walls on `side`. Returns false unless every value is 0
 * or 1 and the outer wall on that side is closed. */
static bool peek_matrix(struct ms_input *input, struct wall_matrices *matrices, uint8_t side) {
    for (int64_t row = 0; row < matrices->rows; row++) {
        struct ms_line line;
        int64_t values[MAX_SIDE];
        if (!ms_peek_nonempty_line(input, &matrices->input_size, &line) ||
            ms_parse_integer_list(line, values, MAX_SIDE) != (size_t)matrices->cols)
            return false;
        for (int64_t col = 0; col < matrices->cols; col++) {
            const bool is_outer =
                side == MS_WALL_EAST ? col + 1 == matrices->cols : row + 1 == matrices->rows;
            if (values[col] > 1 || values[col] < is_outer) return false;
            matrices->walls[row * matrices->cols + col] |= (uint8_t)(values[col] * side);
        }
    }
    return true;
}

static bool peek_matrices(struct ms_input *input, struct ms_line line,
                          struct wall_matrices *matrices) {
    int64_t size[2];
    if (ms_parse_integer_list(line, size, 2) != 2 || MS_MIN(size[0], size[1]) < 2 ||
        MS_MAX(size[0], size[1]) > MAX_SIDE)
        return false;
    *matrices = (struct wall_matrices){size[0], size[1], .input_size = line.total_size};
    return peek_matrix(input, matrices, MS_WALL_EAST) &&
           peek_matrix(input, matrices, MS_WALL_SOUTH);
}

/* Rejects two walled tile grids, which would also have ones in the top row and left column. */
static bool detect_format(struct ms_input *input, const struct ms_read_options *options,
                          struct ms_line line) {
    struct wall_matrices matrices;
    if (options->split != MS_SPLIT_AUTO || !peek_matrices(input, line, &matrices)) return false;
    int64_t left_count = 0, top_count = 0;
    for (int64_t row = 0; row < matrices.rows; row++)
        left_count += (matrices.walls[row * matrices.cols] & MS_WALL_EAST) != 0;
    for (int64_t col = 0; col < matrices.cols; col++)
        top_count += (matrices.walls[col] & MS_WALL_EAST) != 0;
    return left_count + top_count < matrices.rows + matrices.cols - 2 ||
           MS_MIN(matrices.rows, matrices.cols) == 2;
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *,
                                struct ms_parse_result *result, struct ms_error *error) {
    struct wall_matrices matrices;
    struct ms_line line;
    MS_TRY(ms_input_peek_line(input, 0, &line, error));
    if (!peek_matrices(input, line, &matrices))
        return ms_fail_at(
            error, ms_parse_result_get_location(result),
            "expected a size of up to %dx%d, a matrix of right walls and a matrix of bottom walls",
            MAX_SIDE, MAX_SIDE);
    ms_input_consume_text(input, matrices.input_size);
    for (int64_t i = 0; i < matrices.rows * matrices.cols; i++) {
        if (i < matrices.cols || matrices.walls[i - matrices.cols] & MS_WALL_SOUTH)
            matrices.walls[i] |= MS_WALL_NORTH;
        if (i % matrices.cols == 0 || matrices.walls[i - 1] & MS_WALL_EAST)
            matrices.walls[i] |= MS_WALL_WEST;
    }
    return ms_build_maze_from_walls(matrices.walls, matrices.rows, matrices.cols, &result->parsed,
                                    &(struct ms_pos){}, error);
}

const struct ms_dialect ms_dialect_matrices = {
    .info = {"matrices", "School 21's matrix of right walls, and one of bottom walls"},
    .encodes_walls = true,
    .detect = detect_format,
    .read = read_maze,
};
