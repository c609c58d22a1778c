#include "parse/tokenize/array.h"

#include "io/json.h"

/* A list of rows, and one more level for a call such as np.array(...). */
constexpr int MAX_DEPTH = 3;
/* The number of bytes to search for the opening bracket; declarations are shorter. */
constexpr size_t MAX_DECLARATION_SIZE = 200;
/* Allows a comment or an empty line after each row of the largest maze. */
constexpr uint64_t MAX_ARRAY_LINES = 2 * (uint64_t)MS_MAX_SIDE;

struct array_scanner {
    struct ms_tokenizer tokenizer;
    bool is_flat; /* all values form one row */
    bool is_json; /* the array is part of a JSON document */
    struct ms_line line;
    struct ms_source_location line_location; /* of the first byte of `line` */
    int depth, max_depth;                    /* of brackets */
    bool in_block_comment;
    bool is_grid_closed; /* the bracket around the rows has been closed */
    size_t col;          /* the number of values in the current row */
};

const char *ms_find_array_start(struct ms_line line) {
    const size_t size = MS_MIN(line.size, MAX_DECLARATION_SIZE);
    const char *end = line.text + size, *equals = memchr(line.text, '=', size),
               *cursor = equals ? equals : line.text;
    for (bool is_indent = !equals; cursor < end; cursor++) {
        if (ms_is_byte_in_set(*cursor, "[{") && !(cursor + 1 < end && cursor[1] == ']'))
            return is_indent || equals || cursor[-1] == '(' ? cursor : nullptr;
        is_indent &= *cursor == ' ' || *cursor == '\t';
    }
    return nullptr;
}

enum ms_status ms_tokenize_string_row(struct ms_tokenizer *tokenizer, struct ms_span row,
                                      uint64_t line_number, struct ms_error *error) {
    MS_AUTO_FREE char *padded = ms_alloc(row.size + MS_TEXT_PADDING);
    if (!padded) return ms_fail_out_of_memory(error);
    tokenizer->grid->separator = 0;
    row.text = memcpy(padded, row.text, row.size);
    return ms_tokenize_row(tokenizer, ms_span_to_line(row), line_number, error);
}

static struct ms_source_location get_location(const struct array_scanner *scanner,
                                              const char *cursor) {
    return (struct ms_source_location){scanner->line_location.line,
                                       scanner->line_location.column +
                                           (uint64_t)(cursor - scanner->line.text)};
}

/* Reserves capacity in the current row for one batch, and for the word that writing it touches. */
static enum ms_status reserve_batch(const struct array_scanner *scanner, struct ms_error *error) {
    return ms_grid_builder_reserve(scanner->tokenizer.grid, 1,
                                   scanner->col + 2 * MS_SYMBOL_BATCH_SIZE)
               ? MS_OK
               : ms_fail_out_of_memory(error);
}

static enum ms_status append_value(struct array_scanner *scanner, struct ms_span value,
                                   struct ms_source_location location, struct ms_error *error) {
    struct ms_grid_builder *grid = scanner->tokenizer.grid;
    if (!scanner->col) MS_TRY(ms_grid_builder_begin_row(grid, 0, error));
    MS_TRY(reserve_batch(scanner, error));
    return ms_put_value(grid, scanner->col++, value, location, scanner->tokenizer.options, error);
}

/* `literal` includes its quotes. In a list that is not nested, a string of several characters is a
 * whole row; otherwise it is one value. */
static enum ms_status append_string(struct array_scanner *scanner, struct ms_span literal,
                                    struct ms_error *error) {
    const struct ms_source_location location = get_location(scanner, literal.text);
    struct ms_span text = {literal.text + 1, literal.size - 2};
    json_t *decoded = nullptr;
    if (*literal.text == '"' && memmem(text.text, text.size, "\\u", 2)) {
        MS_TRY(ms_json_parse(literal, location, &decoded, error));
        text = ms_json_to_span(decoded);
    }
    const bool is_row = scanner->max_depth == 1 && !scanner->col && text.size > 1;
    const enum ms_status status =
        is_row ? ms_tokenize_string_row(&scanner->tokenizer, text, location.line, error)
               : append_value(scanner, text, location, error);
    json_decref(decoded);
    return status;
}

static enum ms_status end_row(struct array_scanner *scanner, const char *cursor,
                              struct ms_error *error) {
    struct ms_grid_builder *grid = scanner->tokenizer.grid;
    const size_t length = scanner->col;
    if (!length || (scanner->is_flat && scanner->depth > 0)) return MS_OK;
    scanner->col = 0;
    if (grid->rows && length != (size_t)grid->cols)
        return ms_fail_at(error, get_location(scanner, cursor),
                          "this row has %zu values, but the first has %d", length, grid->cols);
    return ms_grid_builder_end_rows(grid, 1, length, scanner->line_location.line, error);
}

/* The fast path requires digits or weights: any other common symbol could also be syntax. */
static bool can_use_fast_path(const struct ms_tokenizer *tokenizer) {
    const ms_symbol *common = tokenizer->grid->common;
    return tokenizer->options->weights || (common[0] - '0' < 10 && common[1] - '0' < 10);
}

/* Recognizes the line comments of C, MATLAB and Python. '%' and '#' may also be wall symbols. */
static bool starts_line_comment(const struct array_scanner *scanner, char first, char next) {
    if (first == '/') return next == '/';
    if (first == '%') return scanner->max_depth == 1 && next != ',' && !scanner->col;
    return first == '#' && !ms_is_byte_in_set(next, ",]}") && !scanner->col;
}

static enum ms_status open_bracket(struct array_scanner *scanner, const char *bracket,
                                   struct ms_error *error) {
    const bool is_inside_row = scanner->col && !scanner->is_flat;
    if (is_inside_row || ++scanner->depth > MAX_DEPTH || scanner->is_grid_closed)
        return ms_fail_at(error, get_location(scanner, bracket),
                          "unexpected bracket: a grid is a list of rows, with no deeper nesting");
    scanner->max_depth = MS_MAX(scanner->max_depth, scanner->depth);
    return MS_OK;
}

/* True if the ellipsis at `token` is MATLAB's line continuation: it ends a line that has other
 * text. NumPy's ellipsis is alone on its line, or inside the brackets of a row. */
static bool is_line_continuation(const struct array_scanner *scanner, struct ms_span token,
                                 const char *end) {
    const char *after = token.text + token.size;
    const struct ms_span rest = ms_span_trim((struct ms_span){after, (size_t)(end - after)});
    return (!rest.size || *rest.text == '%') && scanner->depth < 2 &&
           ms_span_trim(ms_line_to_span(scanner->line)).text != token.text;
}

/* Processes the token at `*cursor`, and advances `*cursor` past it. */
static enum ms_status scan_token(struct array_scanner *scanner, const char **cursor,
                                 const char *end, struct ms_error *error) {
    const char *token = (*cursor)++, next = (char)(*cursor < end ? **cursor : '\0');
    if (scanner->in_block_comment || (*token == '/' && next == '*')) {
        const char *body = scanner->in_block_comment ? token : token + 2;
        const char *terminator = memmem(body, (size_t)(end - body), "*/", 2);
        scanner->in_block_comment = !terminator;
        *cursor = terminator ? terminator + 2 : end;
    } else if (starts_line_comment(scanner, *token, next)) {
        *cursor = end;
    } else if (ms_is_byte_in_set(*token, "[{(")) {
        return open_bracket(scanner, token, error);
    } else if (ms_is_byte_in_set(*token, "]});")) { /* MATLAB ends a row with a semicolon. */
        scanner->depth -= *token != ';';
        scanner->is_grid_closed |= scanner->depth == scanner->max_depth - 2;
        return end_row(scanner, token, error);
    } else if (ms_is_byte_in_set(*token, "\"'")) {
        const char *quote = memchr(*cursor, *token, (size_t)(end - *cursor));
        if (!quote)
            return ms_fail_at(error, get_location(scanner, token), "this quote is not closed");
        *cursor = quote + 1;
        return append_string(scanner, (struct ms_span){token, (size_t)(*cursor - token)}, error);
    } else if (*token == ',' && scanner->col && can_use_fast_path(&scanner->tokenizer)) {
        *cursor += next == ' ';
        MS_TRY(reserve_batch(scanner, error));
        scanner->col +=
            ms_tokenize_common_values(&scanner->tokenizer, ',', cursor, end, scanner->col);
    } else if (!ms_is_byte_in_set(*token, ", \t")) {
        while (*cursor < end && **cursor != ',' && !ms_is_byte_in_set(**cursor, " \t;]})"))
            ++*cursor;
        const struct ms_span value = {token, (size_t)(*cursor - token)};
        if (!ms_is_ellipsis(value) || !is_line_continuation(scanner, value, end))
            return append_value(scanner, value, get_location(scanner, token), error);
    }
    return MS_OK;
}

/* Rows may also be on consecutive lines with no enclosing brackets. True if the last line added one
 * such row to `previous_row_count`, and the next line of `input` starts another. */
static bool has_next_top_level_row(struct ms_input *input, const struct array_scanner *scanner,
                                   int32_t previous_row_count) {
    const struct ms_grid_builder *grid = scanner->tokenizer.grid;
    if (scanner->max_depth != 1 || !grid->separator || grid->rows != previous_row_count + 1)
        return false;
    struct ms_line line;
    struct ms_error ignored; /* the next read reports the failure again */
    return ms_input_peek_line(input, 0, &line, &ignored) == MS_OK &&
           ms_find_array_start(line) == ms_span_trim(ms_line_to_span(line)).text;
}

/* True if the array continues at the character `next`. Top-level rows may share a line. */
static bool continues_array(const struct array_scanner *scanner, char next) {
    return scanner->depth > 0 || (scanner->max_depth < 2 && ms_is_byte_in_set(next, " ,[{("));
}

/* Scans the current line from `start`, and consumes the part that belongs to the array. */
static enum ms_status scan_line(struct ms_input *input, struct array_scanner *scanner,
                                const char *start, struct ms_error *error) {
    const char *const end = scanner->line.text + scanner->line.size, *cursor = start;
    while (cursor < end && (cursor == start || continues_array(scanner, *cursor)))
        MS_TRY(scan_token(scanner, &cursor, end, error));
    /* Without inner brackets, each line is a row unless it has a line continuation. */
    if (scanner->max_depth == 1 && !memmem(start, (size_t)(end - start), "...", 3))
        MS_TRY(end_row(scanner, end, error));
    if (scanner->is_json && scanner->depth <= 0) {
        ms_input_consume(input, (size_t)(cursor - scanner->line.text), 0);
        return MS_OK;
    }
    const struct ms_span rest =
        ms_span_strip((struct ms_span){cursor, (size_t)(end - cursor)}, " \t),;", "");
    ms_input_consume(
        input, rest.size ? (size_t)(rest.text - scanner->line.text) : scanner->line.total_size,
        !rest.size);
    return MS_OK;
}

/* Scans the whole array. After a failure, `*input_depth` is the bracket depth at the position of
 * `input`. */
static enum ms_status scan_array(struct ms_input *input, struct array_scanner scanner,
                                 int *input_depth, struct ms_error *error) {
    const struct ms_source_location array_location = {input->line, 1};
    for (int32_t row_count = 0;; row_count = scanner.tokenizer.grid->rows) {
        const enum ms_status status = ms_input_peek_line(input, 0, &scanner.line, error);
        if (status == MS_END || input->line - array_location.line > MAX_ARRAY_LINES)
            return ms_fail_at(error, array_location,
                              "this bracket is never closed; are rows missing?");
        MS_TRY(status);
        scanner.line_location = (struct ms_source_location){input->line, input->column + 1};
        *input_depth = scanner.depth;
        const bool is_top_level = scanner.depth <= 0;
        const char *start = is_top_level && !scanner.is_json ? ms_find_array_start(scanner.line)
                                                             : scanner.line.text;
        if (!start)
            return ms_fail_at(error, array_location, "expected [ or { at the start of the array");
        MS_TRY(scan_line(input, &scanner, start, error));
        if (scanner.depth > 0) continue;
        if (!is_top_level || !has_next_top_level_row(input, &scanner, row_count)) return MS_OK;
    }
}

/* Consumes `input` through the bracket that closes `depth` open ones. Returns false if the input
 * ends first. */
static bool skip_to_closing_bracket(struct ms_input *input, int64_t depth) {
    for (struct ms_json_nesting nesting = {depth}; ms_input_has_bytes(input, 2);) {
        const char c = *ms_input_get_text(input);
        ms_input_consume_text(input, 1);
        ms_json_update_nesting(&nesting, c);
        if (!nesting.in_string && ms_is_byte_in_set(c, "]}") && nesting.depth <= 0) return true;
    }
    return false;
}

enum ms_status ms_tokenize_json_array(struct ms_input *input, const struct ms_read_options *options,
                                      struct ms_grid_builder **grid, struct ms_error *grid_error,
                                      struct ms_error *error) {
    if (!(*grid = ms_grid_builder_create(' '))) return ms_fail_out_of_memory(error);
    int depth = 0;
    const enum ms_status status = grid_error->status = scan_array(
        input, (struct array_scanner){{*grid, options}, .is_json = true}, &depth, grid_error);
    const bool is_recoverable = status == MS_BAD_INPUT || status == MS_OVER_LIMIT;
    if (status == MS_OK || (is_recoverable && skip_to_closing_bracket(input, depth))) return MS_OK;
    *error = *grid_error;
    return status;
}

enum ms_status ms_tokenize_array(struct ms_input *input, const struct ms_read_options *options,
                                 bool is_flat, struct ms_grid_builder **grid,
                                 struct ms_error *error) {
    if (!(*grid = ms_grid_builder_create(' '))) return ms_fail_out_of_memory(error);
    return scan_array(input, (struct array_scanner){{*grid, options}, is_flat}, &(int){}, error);
}
