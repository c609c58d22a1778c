#include "parse/segment/scanner.h"

/* An empty line costs 1. A line with text costs more, since it takes longer to classify. */
constexpr int MAX_SKIP_COST = 1 << 20;
constexpr int TEXT_LINE_COST = 25;

enum ms_status ms_scanner_peek(struct ms_scanner *scanner, struct ms_line *line,
                               struct ms_error *error) {
    do
        MS_TRY(ms_input_peek_line(scanner->input, 0, line, error));
    while (ms_skip_bom(scanner->input, *line));
    return MS_OK;
}

enum ms_line_kind ms_scanner_classify(struct ms_scanner *scanner, struct ms_line line,
                                      size_t offset) {
    const uint64_t key = ms_input_get_offset(scanner->input) + offset + 1;
    auto entry = &scanner->kind_cache[key % MS_KIND_CACHE_SIZE];
    if (entry->key != key) {
        entry->key = key;
        entry->kind = ms_classify_line(line, scanner->options);
    }
    return entry->kind;
}

enum ms_status ms_scanner_skip_line(struct ms_scanner *scanner, struct ms_line line,
                                    struct ms_error *error) {
    scanner->skip_cost += ms_line_is_empty(line) ? 1 : TEXT_LINE_COST;
    if (scanner->skip_cost > MAX_SKIP_COST) {
        ms_set_error(
            error, MS_OVER_LIMIT, (struct ms_source_location){scanner->input->line, 0},
            "the input exceeds the limit of %d empty lines, or %d with text, without a maze",
            MAX_SKIP_COST, MAX_SKIP_COST / TEXT_LINE_COST);
        return MS_OVER_LIMIT;
    }
    ms_input_consume(scanner->input, line.total_size, 1);
    return MS_OK;
}

size_t ms_get_blank_width(struct ms_line line, char separator) {
    size_t spaces = 0, separators = 0;
    for (size_t i = 0; i < line.size; i++) {
        spaces += line.text[i] == ' ';
        separators += ms_is_byte_in_set(line.text[i], ",;\t");
    }
    if (!separator) return spaces == line.size ? spaces : 0;
    return separators && separator != ' ' ? separators + 1 : 0;
}

enum ms_status ms_scanner_skip_empty_lines(struct ms_scanner *scanner, uint64_t *count,
                                           struct ms_error *error) {
    for (struct ms_line line;; ++*count) {
        const enum ms_status status = ms_scanner_peek(scanner, &line, error);
        if (status != MS_OK || !ms_line_is_empty(line)) return status == MS_END ? MS_OK : status;
        struct ms_blank_run run = {1, ms_get_blank_width(line, 0), ms_get_blank_width(line, ';')};
        if (run.packed_width == scanner->blank_run.packed_width &&
            run.csv_width == scanner->blank_run.csv_width)
            run.line_count += scanner->blank_run.line_count;
        scanner->blank_run = run;
        MS_TRY(ms_scanner_skip_line(scanner, line, error));
    }
}

enum ms_status ms_scanner_skip_block(struct ms_scanner *scanner, struct ms_error *error) {
    struct ms_input *input = scanner->input;
    const uint64_t start = ms_input_get_offset(input);
    for (size_t i = 0; i <= MS_MAX_SIDE && ms_input_get_offset(input) - start < MS_MAX_CELLS; i++) {
        struct ms_line line;
        MS_TRY(ms_input_peek_line(input, 0, &line, error));
        /* Binary data contains no further maze. */
        if (memchr(line.text, '\0', line.size)) break;
        if (ms_line_is_empty(line) && scanner->options->split != MS_SPLIT_NONE) return MS_OK;
        ms_input_consume(input, line.total_size, 1);
    }
    return MS_END;
}
