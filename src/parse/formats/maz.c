/* The binary micromouse format: one wall mask byte for each cell of a 16x16 or 32x32 maze, in
 * column-major order from the bottom left. */
#include "parse/cell_list/cell_walls.h"
#include "parse/formats/dialect.h"

constexpr size_t MIN_FILE_SIZE = 16 * 16;
constexpr size_t MAX_FILE_SIZE = 32 * 32;

static bool detect_format(struct ms_input *input, const struct ms_read_options *, struct ms_line) {
    struct ms_error ignored;
    /* The only text whose bytes are all wall masks is a run of empty lines. */
    bool is_text = true;
    for (size_t i = 0; i < MIN_FILE_SIZE; i++) {
        if (ms_input_fill(input, i + 1, &ignored) != MS_OK ||
            ms_input_get_buffered_size(input) <= i)
            return false;
        const unsigned char byte = (unsigned char)ms_input_get_text(input)[i];
        if (byte > MS_ALL_WALLS || (i == 0 && byte < (MS_WALL_SOUTH | MS_WALL_WEST))) return false;
        is_text &= byte == '\r' || byte == '\n';
    }
    return !is_text;
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *,
                                struct ms_parse_result *result, struct ms_error *error) {
    MS_TRY(ms_input_fill(input, MAX_FILE_SIZE + 1, error));
    const size_t side = ms_get_maz_side(ms_input_get_buffered_size(input));
    if (!side)
        return ms_fail(error, MS_BAD_INPUT,
                       "a maz file has exactly 256 or 1024 bytes, one for each cell");
    return ms_build_micromouse_maze((const uint8_t *)ms_input_get_text(input), side, result, error);
}

const struct ms_dialect ms_dialect_maz = {
    .info = {"maz", "the binary micromouse file: a byte for each cell"},
    .is_binary = true,
    .encodes_walls = true,
    .detect = detect_format,
    .read = read_maze,
};
