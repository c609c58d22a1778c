/* The MovingAI benchmark maps. S and G are terrain types here, not markers. W is water, which
 * connects only to other water. */
#include "parse/classify/metadata_parser.h"
#include "parse/formats/dialect.h"
#include "parse/tokenize/tokenizer.h"

static bool detect_format(struct ms_input *, const struct ms_read_options *, struct ms_line line) {
    struct ms_span text = ms_span_trim(ms_line_unquote(line));
    return text.size > 5 && strncasecmp(text.text, "type", 4) == 0 &&
           ms_span_equals_ignore_case(ms_span_trim(ms_span_skip(text, 4)), "octile");
}

static enum ms_status read_header(struct ms_input *input, struct ms_parse_result *result,
                                  struct ms_error *error) {
    constexpr int MAX_HEADER_LINES = 16; /* four are required; the rest allow for empty lines */
    const struct ms_number_pair *size = &result->metadata.pairs[MS_METADATA_SIZE];
    struct ms_line line;
    for (int i = 0; i < MAX_HEADER_LINES; i++) {
        enum ms_status status = ms_input_peek_line(input, 0, &line, error);
        if (status == MS_END) break;
        MS_TRY(status);
        bool is_last = ms_span_equals_ignore_case(ms_span_trim(ms_line_unquote(line)), "map");
        if (i && !is_last) ms_parse_metadata_line(&result->metadata, line, input->line);
        ms_input_consume(input, line.total_size, 1);
        if (is_last && size->first && size->second)
            return ms_validate_size(size->first, size->second, error);
    }
    return ms_fail_at(error, ms_parse_result_get_location(result),
                      "a MovingAI map begins with the lines type, height, width and map");
}

static enum ms_status read_rows(struct ms_input *input, struct ms_tokenizer *tokenizer,
                                int64_t rows, struct ms_error *error) {
    for (struct ms_line line;; ms_input_consume(input, line.total_size, 1)) {
        MS_TRY(ms_tokenize_regular_rows(tokenizer, input, &line, error));
        if (tokenizer->grid->rows >= rows) return MS_OK;
        if (!ms_line_is_empty(line)) MS_TRY(ms_tokenize_row(tokenizer, line, input->line, error));
    }
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *options,
                                struct ms_parse_result *result, struct ms_error *error) {
    MS_TRY(read_header(input, result, error));
    struct ms_tokenizer tokenizer = {result->grid = ms_grid_builder_create(0), options};
    if (!tokenizer.grid) return ms_fail_out_of_memory(error);
    result->wall_symbols = "@OTWotw";
    result->open_symbols = ".GSgs";
    result->other_terrain_symbols = "Ww";
    const enum ms_status status =
        read_rows(input, &tokenizer, result->metadata.pairs[MS_METADATA_SIZE].first, error);
    return status == MS_END ? MS_OK : status;
}

const struct ms_dialect ms_dialect_movingai = {
    .info = {"movingai", "a MovingAI benchmark map"},
    .detect = detect_format,
    .read = read_maze,
};
