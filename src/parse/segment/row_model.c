#include "parse/segment/row_model.h"

#include "parse/interpret/conventions.h"
#include "parse/tokenize/tokenizer.h"

bool ms_row_model_has_symbol(const struct ms_row_model *model, ms_symbol symbol) {
    for (size_t i = 0; i < MS_COUNT(model->symbols); i++)
        if (model->symbols[i] == symbol) return true;
    return false;
}

static void add_symbol(struct ms_row_model *model, ms_symbol symbol) {
    model->has_blanks |= symbol == ' ';
    for (size_t i = 0; i < MS_COUNT(model->symbols) && symbol != ' '; i++)
        if (!model->symbols[i] || model->symbols[i] == symbol) {
            model->symbols[i] = symbol;
            return;
        }
}

struct ms_row_model ms_make_line_model(struct ms_line line, const struct ms_read_options *options) {
    struct ms_row_model model = {ms_detect_row_separator(line, options), 0, *line.text == ' '};
    struct ms_field_iterator fields = ms_split_fields(line, model.separator);
    for (struct ms_span value; model.separator && ms_field_iterator_next(&fields, &value);
         model.width++)
        model.has_blanks |= !ms_span_trim(value).size;
    for (struct ms_span rest = ms_line_unquote(line); rest.size && !model.separator; model.width++)
        add_symbol(&model, ms_span_consume_code_point(&rest));
    return model;
}

struct ms_row_model ms_make_grid_model(const struct ms_grid_builder *grid) {
    struct ms_row_model model = {grid->separator, (size_t)grid->cols,
                                 grid->symbols.count && grid->symbols.items->symbol == ' '};
    for (size_t i = 0; i < grid->symbols.count; i++)
        if (grid->symbols.items[i].count > 1 || grid->symbols.items[i].symbol == '0')
            add_symbol(&model, grid->symbols.items[i].symbol);
    return model;
}

/* True if `model` has two symbols that are not markers. A horizontal rule in a third symbol is then
 * decoration. */
static bool has_wall_and_floor(const struct ms_row_model *model) {
    size_t count = model->has_blanks && !model->is_indented;
    for (size_t i = 0; i < MS_COUNT(model->symbols); i++)
        count += model->symbols[i] && !ms_get_marker_role(model->symbols[i]);
    return count >= 2;
}

/* True if `line` is a complete row of separated values with a label or a trailing comment, or a row
 * in which the majority of values are valid. */
static bool matches_separated_row(struct ms_line line, const struct ms_row_model *model,
                                  const struct ms_read_options *options) {
    struct ms_field_iterator fields = ms_split_fields(line, model->separator);
    size_t field_count = 0, symbol_count = 0, valid_count = 0, trailing_numbers = 0;
    for (struct ms_span value; ms_field_iterator_next(&fields, &value); field_count++) {
        const bool is_number = ms_is_numeric_value(value, options);
        trailing_numbers = is_number ? trailing_numbers + 1 : 0;
        if (field_count >= model->width || !value.size) continue;
        if (!is_number && !ms_parse_symbol(value)) continue;
        symbol_count++;
        valid_count += is_number || model->separator != ' ';
    }
    const bool is_labeled_row = trailing_numbers == model->width && trailing_numbers > 2;
    const bool is_commented_row = symbol_count == model->width && valid_count;
    const bool is_damaged_row = field_count == model->width && 2 * valid_count > field_count;
    return is_labeled_row || is_commented_row || is_damaged_row;
}

static bool is_row_symbol(const struct ms_row_model *model, ms_symbol symbol) {
    return ms_row_model_has_symbol(model, symbol) ||
           (symbol - '0' < 10 && ms_row_model_has_symbol(model, MS_NAMED_FLOOR));
}

/* True if the first `model->width` characters of `text` are mostly symbols of `model`, or if `text`
 * has exactly that width and starts and ends with such symbols. */
static bool matches_packed_row(struct ms_span text, const struct ms_row_model *model) {
    size_t width = 0, known_count = 0, unknown_count = 0;
    bool is_first_known = model->is_indented, is_known = false;
    for (; text.size && width < model->width; width++) {
        const ms_symbol symbol = ms_span_consume_code_point(&text);
        const bool may_be_marker = model->is_indented && known_count;
        is_known = is_row_symbol(model, symbol) || (may_be_marker && ms_get_marker_role(symbol));
        is_first_known |= is_known && !width;
        *(is_known ? &known_count : &unknown_count) += symbol != ' ';
    }
    const bool has_known_edges = is_first_known && is_known && !text.size;
    return width == model->width && (known_count > unknown_count || has_known_edges);
}

/* True if the few numbers in `line` fill a row of `model`, whose floor cells are blank. */
static bool matches_sparse_row(struct ms_line line, const struct ms_row_model *line_model,
                               const struct ms_row_model *model) {
    constexpr size_t MAX_SIZE_LINE_LENGTH = 8; /* a size such as "100 100" */
    if (!model->has_blanks || model->separator == ' ') return false;
    if (!model->separator)
        return line.size == model->width && (line.size > MAX_SIZE_LINE_LENGTH ||
                                             matches_packed_row(ms_line_to_span(line), model));
    size_t field_count = 1;
    for (size_t i = 0; i < line.size; i++)
        field_count += line.text[i] == model->separator;
    /* `model->width` excludes trailing empty fields. Metadata has no empty fields between its
     * numbers. */
    return field_count == model->width || (field_count > model->width && line_model->has_blanks);
}

bool ms_matches_row_model(struct ms_line line, enum ms_line_kind kind,
                          const struct ms_row_model *model, bool is_adjacent,
                          const struct ms_read_options *options) {
    if (kind == MS_LINE_TEXT)
        return model->separator ? matches_separated_row(line, model, options)
                                : matches_packed_row(ms_line_unquote(line), model);
    const struct ms_row_model line_model = ms_make_line_model(line, options);
    const bool has_same_shape = ms_has_same_shape(&line_model, model);
    if (kind == MS_LINE_NUMBERS)
        return has_same_shape || matches_sparse_row(line, &line_model, model);
    const ms_symbol rule_symbol = line_model.symbols[0];
    if (ms_row_model_has_symbol(model, rule_symbol) || ms_is_option_symbol(rule_symbol, options))
        return true;
    return has_same_shape && is_adjacent && !has_wall_and_floor(model);
}
