/* The two line art dialects. `lines` draws every wall between the cells: +---+, o---o, or box
 * drawing. `underscore` draws the bottom wall of a cell as an underscore inside that cell. */
#include "parse/formats/dialect.h"
#include "parse/line_art/collect.h"
#include "parse/line_art/walls.h"

static bool detect_lines(struct ms_input *input, const struct ms_read_options *options,
                         struct ms_line line) {
    return ms_detect_line_art(input, options, line, false);
}

static enum ms_status read_lines(struct ms_input *input, const struct ms_read_options *options,
                                 struct ms_parse_result *result, struct ms_error *error) {
    return ms_read_line_art(input, options, false, result, error);
}

const struct ms_dialect ms_dialect_lines = {
    .info = {"lines", "line art: +---+, o---o or box drawing"},
    .detect = detect_lines,
    .read = read_lines,
};

static bool detect_underscore(struct ms_input *input, const struct ms_read_options *options,
                              struct ms_line line) {
    return ms_detect_line_art(input, options, line, true);
}

static enum ms_status read_underscore(struct ms_input *input, const struct ms_read_options *options,
                                      struct ms_parse_result *result, struct ms_error *error) {
    return ms_read_line_art(input, options, true, result, error);
}

const struct ms_dialect ms_dialect_underscore = {
    .info = {"underscore", "line art in underscores and bars"},
    .detect = detect_underscore,
    .read = read_underscore,
};
