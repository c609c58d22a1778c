#include "parse/segment/metadata_lines.h"

#include "parse/classify/metadata_parser.h"
#include "parse/formats/registry.h"
#include "parse/segment/row_detection.h"
#include "parse/segment/table_header.h"

/* Returns the dialect of the grid that starts at `line`, the next line, or nullptr. */
static const struct ms_dialect *find_dialect(struct ms_scanner *scanner, struct ms_line line,
                                             bool follows_grid) {
    /* After a grid, "[1, 2]" is a position rather than an array. */
    if (scanner->previous_width && *line.text == '[' && ms_is_number_pair(line)) return nullptr;
    /* The dialect in `options` is used without detection for every line that cannot be metadata. */
    const bool is_forced = scanner->options->dialect && !follows_grid &&
                           !ms_is_textual(ms_scanner_classify(scanner, line, 0));
    return ms_detect_text_dialect(scanner->input, scanner->options,
                                  is_forced && !ms_is_number_pair(line));
}

/* Sets *boundary to MS_AT_GRID if a grid starts at the next line, and otherwise to
 * MS_AT_EMPTY_LINE. */
static enum ms_status detect_grid_start(struct ms_scanner *scanner, struct ms_row_context context,
                                        struct ms_metadata_terminator *boundary,
                                        struct ms_error *error) {
    struct ms_line line;
    MS_TRY(ms_scanner_peek(scanner, &line, error));
    *boundary = (struct ms_metadata_terminator){MS_AT_GRID};
    if (!scanner->options->dialect && ms_is_obvious_row(line)) return MS_OK;
    bool is_row = false;
    if (!ms_line_is_empty(line)) {
        MS_TRY(ms_detect_program(&scanner->source, scanner->input, scanner->options, error));
        if (scanner->source.is_program) return MS_OK;
        MS_TRY(ms_scanner_peek(scanner, &line, error));
        boundary->dialect = find_dialect(scanner, line, !context.pending);
        if (boundary->dialect ||
            ms_detect_table_header(scanner->input, scanner->options, &(bool){false}))
            return MS_OK;
        MS_TRY(ms_scanner_peek(scanner, &line, error));
        MS_TRY(ms_decide_row(scanner, context, line, &is_row, error));
    }
    if (!is_row) boundary->kind = MS_AT_EMPTY_LINE;
    return MS_OK;
}

/* Consumes the lines of a program up to its next maze. Returns MS_END if there is none. */
static enum ms_status read_program_lines(struct ms_scanner *scanner, struct ms_metadata *metadata,
                                         struct ms_metadata_terminator *boundary,
                                         struct ms_error *error) {
    *boundary = (struct ms_metadata_terminator){MS_AT_GRID};
    for (struct ms_line line;;) {
        MS_TRY(ms_scan_program_line(&scanner->source, scanner->input, 0, scanner->options, metadata,
                                    &boundary->dialect, error));
        if (boundary->dialect) return MS_OK;
        MS_TRY(ms_scanner_peek(scanner, &line, error));
        MS_TRY(ms_scanner_skip_line(scanner, line, error));
    }
}

enum ms_status ms_read_metadata_lines(struct ms_scanner *scanner, const struct ms_metadata *pending,
                                      struct ms_metadata *metadata,
                                      struct ms_metadata_terminator *boundary,
                                      struct ms_error *error) {
    const struct ms_row_context context = {.metadata = metadata, .pending = pending};
    for (struct ms_line line;;) {
        const bool has_numbers = metadata->unlabeled_count || (pending && pending->unlabeled_count);
        if (!has_numbers && ms_is_input_terminator(scanner, &scanner->previous_rows)) {
            MS_TRY(ms_scanner_peek(scanner, &line, error));
            MS_TRY(ms_scanner_skip_line(scanner, line, error));
        }
        enum ms_status status = scanner->source.is_program
                                    ? MS_OK
                                    : detect_grid_start(scanner, context, boundary, error);
        if (status == MS_OK && scanner->source.is_program)
            status = read_program_lines(scanner, metadata, boundary, error);
        if (status == MS_END) {
            boundary->kind = MS_AT_END;
            return MS_OK;
        }
        if (status != MS_OK || boundary->kind == MS_AT_GRID) return status;
        MS_TRY(ms_scanner_peek(scanner, &line, error));
        if (ms_line_is_empty(line)) return MS_OK;
        MS_TRY(ms_line_validate_utf8(line, scanner->input->line, error));
        ms_parse_metadata_line(metadata, line, scanner->input->line);
        scanner->blank_run.line_count = scanner->previous_rows.width = 0;
        MS_TRY(ms_scanner_skip_line(scanner, line, error));
    }
}
