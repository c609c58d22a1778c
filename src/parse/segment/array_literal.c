#include "parse/segment/array_literal.h"

#include "io/json.h"
#include "parse/cell_list/cell_walls.h"
#include "parse/formats/registry.h"
#include "parse/tokenize/array.h"

/* Large enough for a whole maz array, and small enough to bound the time per line of code. */
constexpr size_t MAX_SAMPLE_SIZE = 1 << 14;
constexpr size_t MAX_SAMPLE_LINES = 80;
/* Lists of offsets and of positions are two values wide or high. */
constexpr int32_t MIN_UNNAMED_SIDE = 3;
/* Wall, floor, two markers and two other symbols. A lookup table or a word list has more. */
constexpr size_t MAX_UNNAMED_SYMBOLS = 6;

enum ms_name_hint ms_get_name_hint(struct ms_span declaration) {
    static const char *const other_words[] = {"solution",  "solved", "visit",  "seen",  "expect",
                                              "result",    "answer", "kernel", "color", "offset",
                                              "direction", "delta",  "move"};
    static const char *const maze_words[] = {"maz", "grid", "labyrinth", "labirint", "laberint"};
    if (ms_span_contains_any(declaration, other_words, MS_COUNT(other_words))) return MS_NAME_OTHER;
    return ms_span_contains_any(declaration, maze_words, MS_COUNT(maze_words)) ? MS_NAME_MAZE
                                                                               : MS_NAME_NEUTRAL;
}

/* Returns the lines from `offset` to the one that closes their brackets, within the sample limits.
 */
static struct ms_span peek_sample(struct ms_input *input, size_t offset) {
    struct ms_json_nesting nesting = {};
    struct ms_error ignored; /* the next read reports the failure again */
    struct ms_line line;
    size_t size = 0, line_count = 0;
    do {
        if (ms_input_peek_line(input, offset + size, &line, &ignored) != MS_OK) break;
        const size_t line_size = MS_MIN(line.total_size, MAX_SAMPLE_SIZE - size);
        for (size_t i = 0; i < line_size; i++)
            ms_json_update_nesting(&nesting, line.text[i]);
        size += line_size;
    } while (nesting.depth > 0 && size < MAX_SAMPLE_SIZE && ++line_count < MAX_SAMPLE_LINES);
    return (struct ms_span){ms_input_get_text(input) + offset, size};
}

/* True if `grid` resembles a maze. If `is_partial`, it has only the rows before an error. */
static bool resembles_maze(const struct ms_grid_builder *grid, bool is_partial,
                           enum ms_name_hint hint, const struct ms_read_options *options) {
    /* Count the malformed row, so that a maze with a parse error is reported rather than
     * skipped. */
    const int32_t row_count = grid->rows + is_partial;
    if (hint == MS_NAME_MAZE) return row_count > 1 && grid->cols > 1;
    if (MS_MIN(row_count, grid->cols) < MIN_UNNAMED_SIDE || grid->is_ragged) return false;
    return options->weights ? grid->weights.has_floor
                            : grid->symbols.count > 1 && grid->symbols.count <= MAX_UNNAMED_SYMBOLS;
}

/* Sets *is_maze if `sample` is a maze in `dialect`, which is array or maz-array. */
static enum ms_status test_sample(struct ms_span sample, const struct ms_dialect *dialect,
                                  enum ms_name_hint hint, const struct ms_read_options *options,
                                  bool *is_maze) {
    const bool is_flat = dialect == &ms_dialect_maz_array;
    struct ms_grid_builder *grid = nullptr;
    struct ms_input input;
    struct ms_error error;
    struct ms_line line;
    ms_input_open_memory(&input, sample.text, sample.size);
    enum ms_status status = ms_input_peek_line(&input, 0, &line, &error);
    if (status == MS_OK && dialect->detect(&input, options, line))
        status = ms_tokenize_array(&input, options, is_flat, &grid, &error);
    if (input.first_error.status) status = input.first_error.status;
    if (grid && is_flat) {
        *is_maze = grid->rows == 1 && ms_get_maz_side((size_t)grid->cols);
    } else if (grid) {
        const bool has_long_rows =
            sample.size == MAX_SAMPLE_SIZE && grid->rows < MIN_UNNAMED_SIDE && grid->common[0];
        *is_maze = has_long_rows || resembles_maze(grid, status != MS_OK, hint, options);
    }
    ms_grid_builder_free(grid);
    ms_input_close(&input);
    return status == MS_NO_MEMORY ? status : MS_OK;
}

enum ms_status ms_classify_array_literal(struct ms_input *input, size_t offset,
                                         enum ms_name_hint hint,
                                         const struct ms_read_options *options,
                                         const struct ms_dialect **dialect,
                                         struct ms_error *error) {
    static const struct ms_dialect *const dialects[] = {&ms_dialect_maz_array, &ms_dialect_array};
    *dialect = nullptr;
    if (hint == MS_NAME_OTHER) return MS_OK;
    bool is_maze = false;
    const struct ms_span sample = peek_sample(input, offset);
    for (size_t i = 0; i < MS_COUNT(dialects) && !is_maze; i++) {
        if (!ms_is_dialect_enabled(dialects[i], options)) continue;
        if (test_sample(sample, dialects[i], hint, options, &is_maze) != MS_OK)
            return ms_fail_out_of_memory(error);
        if (is_maze) *dialect = dialects[i];
    }
    return MS_OK;
}
