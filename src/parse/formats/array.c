/* A grid in source code: rows in brackets or braces, a list of strings, or a MATLAB matrix. */
#include "parse/tokenize/array.h"
#include "parse/classify/metadata_parser.h"
#include "parse/formats/dialect.h"

static bool detect_format(struct ms_input *, const struct ms_read_options *, struct ms_line line) {
    const char *opening = ms_find_array_start(line);
    if (!opening) return false;
    const size_t bracket_offset = (size_t)(opening - line.text);
    const struct ms_span name = ms_span_trim((struct ms_span){line.text, bracket_offset}),
                         rest =
                             ms_span_trim(ms_span_skip(ms_line_to_span(line), bracket_offset + 1));
    if (name.size && ms_is_endpoint_key(ms_parse_keyword(name).key)) return false;
    if (!rest.size || ms_is_byte_in_set(*rest.text, "[{(\"'/%")) return true;
    /* Accept a single row or the first row of a matrix, but not a named list such as "robot = [0,
     * 1]". */
    const char *closing = memchr(rest.text, *opening == '[' ? ']' : '}', rest.size);
    if (!ms_is_digit(*rest.text) && !ms_is_byte_in_set(*rest.text, "-.")) return false;
    return !name.size || !closing || memchr(rest.text, ';', (size_t)(closing - rest.text));
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *options,
                                struct ms_parse_result *result, struct ms_error *error) {
    return ms_tokenize_array(input, options, false, &result->grid, error);
}

const struct ms_dialect ms_dialect_array = {
    .info = {"array", "rows in brackets or braces, as in source code, MATLAB or JSON"},
    .detect = detect_format,
    .read = read_maze,
};
