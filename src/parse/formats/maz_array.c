/* The bytes of a maz file as a C array, as embedded in micromouse firmware. */
#include "io/number.h"
#include "parse/cell_list/cell_walls.h"
#include "parse/formats/dialect.h"
#include "parse/tokenize/array.h"

constexpr size_t MAX_CELL_COUNT = 32 * 32;

/* The first value must be the mask of the bottom left cell, which has south and west walls. */
static bool detect_format(struct ms_input *input, const struct ms_read_options *,
                          struct ms_line line) {
    const char *opening = ms_find_array_start(line);
    if (!opening || *opening != '{') return false;
    size_t offset = line.total_size;
    struct ms_span rest = ms_span_strip(
        ms_span_skip(ms_line_to_span(line), (size_t)(opening - line.text)), "{ \t", "");
    if (!rest.size && ms_peek_nonempty_line(input, &offset, &line))
        rest = ms_span_strip(ms_line_to_span(line), "{ \t", "");
    const char *comma = memchr(rest.text, ',', rest.size);
    struct ms_number first;
    if (!comma ||
        !ms_parse_number((struct ms_span){rest.text, (size_t)(comma - rest.text)}, &first))
        return false;
    return first.integer >= (MS_WALL_SOUTH | MS_WALL_WEST) && first.integer <= MS_ALL_WALLS;
}

static enum ms_status build_maze(const struct ms_grid_builder *grid, struct ms_parse_result *result,
                                 struct ms_error *error) {
    const size_t side = grid->rows == 1 ? ms_get_maz_side((size_t)grid->cols) : 0;
    ms_symbol symbols[MAX_CELL_COUNT];
    uint8_t walls[MAX_CELL_COUNT];
    bool is_valid = side != 0;
    if (is_valid) ms_grid_builder_copy_row(grid, 0, symbols);
    for (size_t i = 0; is_valid && i < side * side; i++) {
        is_valid = ms_symbol_is_number(symbols[i]) &&
                   (uint32_t)ms_symbol_get_value(symbols[i]) <= UINT8_MAX;
        walls[i] = (uint8_t)ms_symbol_get_value(symbols[i]);
    }
    if (is_valid) return ms_build_micromouse_maze(walls, side, result, error);
    return ms_fail_at(
        error, ms_parse_result_get_location(result),
        "the walls of a maz file are 256 or 1024 bytes; if this is a grid of tiles, use --input=array");
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *options,
                                struct ms_parse_result *result, struct ms_error *error) {
    struct ms_grid_builder *grid;
    enum ms_status status = ms_tokenize_array(input, options, true, &grid, error);
    if (status == MS_OK) status = build_maze(grid, result, error);
    ms_grid_builder_free(grid);
    return status;
}

const struct ms_dialect ms_dialect_maz_array = {
    .info = {"maz-array", "the bytes of a maz file, as an array in C"},
    .encodes_walls = true,
    .detect = detect_format,
    .read = read_maze,
};
