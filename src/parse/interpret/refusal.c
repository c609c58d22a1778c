/*
 * Completes the message of a refusal: lists the options that could resolve it, and appends those
 * that pass verification.
 */
#include "parse/interpret/advice.h"
#include "parse/interpret/conventions.h"
#include "parse/interpret/passes.h"
#include "util/text.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

constexpr size_t MAX_ADVICE_COUNT = 4;
/* More unknown numbers than this are costs or codes, rather than kinds of floor. */
constexpr size_t MAX_FLOOR_NUMBER_COUNT = 3;

struct advice_list {
    struct ms_advice items[MAX_ADVICE_COUNT];
    size_t count;
    /*
     * The number of leading items that are alternative interpretations, which are shown even
     * without a route.
     */
    size_t reading_count;
    bool has_extra_readings; /* later items are interpretations with inverse polarity */
};

/*
 * Appends to `list` an advice without options for the interpretation `meaning`, and returns it.
 */
static struct ms_advice *add_advice(struct advice_list *list, const char *meaning) {
    struct ms_advice *advice = &list->items[list->count++];
    snprintf(advice->meaning, sizeof advice->meaning, "%s", meaning);
    return advice;
}

static void advise_symbol(struct ms_advised_endpoint *endpoint, ms_symbol symbol) {
    endpoint->kind = MS_ADVISED_SYMBOL;
    ms_symbol_to_text(symbol, endpoint->symbol);
}

/* True if every symbol in `refused->grid` is numeric and at least one is not 0, 1, 2 or 3. */
static bool may_have_weights(const struct ms_interpretation *refused) {
    const struct ms_grid_builder *grid = refused->grid;
    bool has_cost = false;
    for (size_t i = 0; i < grid->symbols.count; i++) {
        const ms_symbol symbol = grid->symbols.items[i].symbol;
        if (!ms_symbol_is_number(symbol)) return false;
        const bool is_marker = refused->roles[i] >= MS_START && (symbol == '2' || symbol == '3') &&
                               ms_grid_builder_find_symbol(grid, '0');
        has_cost |= symbol != '0' && symbol != '1' && !is_marker;
    }
    return has_cost;
}

static void list_polarities(const struct ms_interpretation *refused, struct advice_list *list) {
    ms_advise_polarity(add_advice(list, ""), refused, false);
    ms_advise_polarity(add_advice(list, ""), refused, true);
    if (may_have_weights(refused)) add_advice(list, "the numbers are costs")->weights = true;
}

static void list_axis_orders(const struct ms_interpretation *refused, struct advice_list *list) {
    for (size_t i = 0; i < 2; i++) {
        struct ms_advice *advice =
            add_advice(list, i ? "positions are x,y" : "positions are ROW,COL");
        const struct ms_stated_positions *positions = &refused->axis_orders[i];
        if (positions->has_start && !refused->start_source)
            advice->start = (struct ms_advised_endpoint){MS_ADVISED_POSITION, positions->start};
        if (positions->has_goal && !refused->goal_source)
            advice->goal = (struct ms_advised_endpoint){MS_ADVISED_POSITION, positions->goal};
    }
}

/*
 * Appends to `list` advice that treats the symbols without a role as a marker, walls, floor, or
 * terrain with a cost.
 */
static void list_symbol_meanings(const struct ms_interpretation *refused,
                                 struct advice_list *list) {
    const struct ms_symbol_entry *first = nullptr;
    char symbols[MS_ADVICE_LIST_SIZE] = "", solid_symbols[MS_ADVICE_LIST_SIZE] = "";
    size_t count = 0, number_count = 0;
    for (size_t i = 0; i < refused->grid->symbols.count; i++) {
        const struct ms_symbol_entry *entry = &refused->grid->symbols.items[i];
        if (refused->roles[i] != MS_UNKNOWN_ROLE) continue;
        if (!count++) first = entry;
        number_count += ms_symbol_is_number(entry->symbol);
        const bool is_wall = ms_is_solid_symbol(entry->symbol) &&
                             (entry->count == MS_FREQUENT_COUNT || entry->symbol == '#');
        ms_append_list_symbol(is_wall ? solid_symbols : symbols, entry->symbol);
    }
    if (!first) return;
    const bool may_be_inverted = refused->polarity_source == MS_POLARITY_BINARY &&
                                 !refused->parsed.border.is_wall &&
                                 !ms_maze_is_open(refused->parsed.maze, (struct ms_pos){});
    if (count == 1 && may_be_inverted) ms_advise_polarity(add_advice(list, ""), refused, true);
    const bool has_start = ms_is_stated_endpoint(refused->start_source);
    if (count == 1 && first->count == 1 && !has_start)
        advise_symbol(&add_advice(list, "it is the start")->start, first->symbol);
    else if (count == 1 && !ms_is_stated_endpoint(refused->goal_source) && has_start)
        advise_symbol(&add_advice(list, "it marks the goals")->goal, first->symbol);
    if (number_count && !refused->options->weights)
        add_advice(list, "the numbers are costs")->weights = true;
    else if (!*solid_symbols)
        memcpy(add_advice(list, "entering costs N")->cost_symbols, symbols, sizeof symbols);
    if (number_count > MAX_FLOOR_NUMBER_COUNT) return;
    if (*solid_symbols && !ms_is_solid_symbol(refused->wall))
        memcpy(add_advice(list, "the rest is floor")->wall, solid_symbols, sizeof solid_symbols);
    else
        ms_advise_floor(add_advice(list, count == 1 ? "it is floor" : "they are floor"), refused);
}

/* Appends to `list` advice that confirms the guessed marker or specifies other endpoints. */
static void list_endpoint_choices(const struct ms_interpretation *refused,
                                  struct advice_list *list) {
    struct ms_advice *confirmed = add_advice(list, "");
    if (refused->goal_source == MS_ENDPOINT_MARKER)
        advise_symbol(&confirmed->goal, ms_find_symbol_with_role(refused, MS_GOAL));
    if (refused->start_source == MS_ENDPOINT_MARKER)
        advise_symbol(&confirmed->start, ms_find_symbol_with_role(refused, MS_START));
    add_advice(list, "");
}

/*
 * Fills in `list`. If an advice has no options, verification adds those that resolve the refusal.
 */
static void list_advice(const struct ms_interpretation *refused, struct advice_list *list) {
    list->reading_count = 2;
    switch (refused->refusal) {
    case MS_REFUSAL_POLARITY: list_polarities(refused, list); return;
    case MS_REFUSAL_AXIS_ORDER: list_axis_orders(refused, list); return;
    case MS_REFUSAL_GUESSED_ENDPOINT: list_endpoint_choices(refused, list); return;
    case MS_REFUSAL_SPACING:
        add_advice(list, "every space is floor")->separator = "none";
        add_advice(list, "spaces separate the cells")->separator = "space";
        return;
    case MS_REFUSAL_UNKNOWN_SYMBOLS:
        list->reading_count = 0;
        list_symbol_meanings(refused, list);
        return;
    default:
        list->reading_count = 1;
        add_advice(list, "");
        /* More than two border gaps suggest that the polarity is inverted. */
        if (refused->polarity_source == MS_POLARITY_BINARY && refused->parsed.border.gap_count > 2)
            ms_advise_polarity(add_advice(list, ""), refused, true);
    }
}

struct message {
    char text[sizeof(struct ms_error){}.text];
    size_t length;
};

MS_PRINTF(2) static void append_text(struct message *message, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text + message->length, sizeof message->text - message->length, format,
              arguments);
    va_end(arguments);
    message->length += strlen(message->text + message->length);
}

/* Appends " --NAME=VALUE", quoted for the shell if necessary, unless `value` is empty. */
static void append_option(struct message *message, const char *name, const char *value) {
    if (!value || !*value) return;
    bool is_shell_safe = true;
    for (const char *c = value; *c; c++)
        is_shell_safe &= ms_is_ascii_letter(*c) || ms_is_digit(*c) || ms_is_byte_in_set(*c, ",-");
    const char *quote = is_shell_safe ? "" : "'";
    append_text(message, " --%s=%s", name, quote);
    for (const char *c = value; *c; c++)
        append_text(message, *c == '\'' ? "'\\%c'" : "%c", *c);
    append_text(message, "%s", quote);
}

static void append_endpoint(struct message *message, const char *name,
                            const struct ms_advised_endpoint *endpoint) {
    append_option(message, name, endpoint->symbol);
    if (endpoint->kind == MS_ADVISED_PLACEHOLDER) append_option(message, name, "ROW,COL");
    if (endpoint->kind == MS_ADVISED_POSITION)
        append_text(message, " --%s=%d,%d", name, endpoint->cell.row, endpoint->cell.col);
}

/* Appends the options of `advice`, and in parentheses their meaning and outcome. */
static void append_advice(struct message *message, const struct ms_advice *advice) {
    append_option(message, "separator", advice->separator);
    append_option(message, "wall", advice->wall);
    append_option(message, "open", advice->open);
    append_option(message, "cost", advice->cost_symbols);
    if (*advice->cost_symbols) append_text(message, ":N");
    if (advice->weights) append_text(message, " --weights");
    append_endpoint(message, "start", &advice->start);
    append_endpoint(message, "goal", &advice->goal);
    const bool has_outcome = advice->outcome != MS_OUTCOME_ACCEPTED;
    if (!*advice->meaning && !has_outcome) return;
    append_text(message, " (%s%s", advice->meaning, *advice->meaning && has_outcome ? "; " : "");
    if (advice->outcome == MS_OUTCOME_NO_ROUTE) append_text(message, "there is no route");
    if (advice->outcome == MS_OUTCOME_ROUTE)
        append_text(message, "the route is %" PRId64 " long", advice->route_length);
    append_text(message, ")");
}

/* False if `message` was truncated, or has a symbol that an error's text would replace. */
static bool is_printable(const struct message *message) {
    char sanitized[sizeof message->text];
    return message->length + 1 < sizeof message->text &&
           strcmp(ms_sanitize_text(sanitized, sizeof sanitized, message->text), message->text) == 0;
}

static bool should_suggest_options(const struct advice_list *list, size_t index) {
    const struct ms_advice *advice = &list->items[index];
    return advice->outcome != MS_OUTCOME_REFUSED &&
           (advice->outcome != MS_OUTCOME_NO_ROUTE || index < list->reading_count);
}

/* True if `refused` has the default binary polarity, and neither axis order in `list` has a route.
 */
static bool may_have_inverted_positions(const struct ms_interpretation *refused,
                                        const struct advice_list *list) {
    return refused->refusal == MS_REFUSAL_AXIS_ORDER &&
           refused->polarity_source == MS_POLARITY_BINARY &&
           list->items[0].outcome != MS_OUTCOME_ROUTE && list->items[1].outcome != MS_OUTCOME_ROUTE;
}

/*
 * Appends to `list` the verified interpretations of the positions in which 0 is the wall. Their
 * base may differ from that of `refused`, because it depends on which cells are floor.
 */
static enum ms_status list_inverted_axis_orders(const struct ms_interpretation *refused,
                                                struct advice_list *list, struct ms_error *error) {
    struct ms_read_options options = *refused->options;
    options.open = "1";
    [[gnu::cleanup(ms_interpretation_release)]] struct ms_interpretation inverse = {};
    struct ms_error inverse_error;
    const enum ms_status status =
        ms_evaluate_input(refused->input, &options, &inverse, &inverse_error);
    if (status == MS_NO_MEMORY) return ms_fail_out_of_memory(error);
    const size_t first_index = list->count;
    if (status == MS_OK)
        add_advice(list, "");
    else if (inverse.refusal == MS_REFUSAL_AXIS_ORDER)
        list_axis_orders(&inverse, list);
    for (size_t i = first_index; i < list->count; i++) {
        ms_advise_polarity(&list->items[i], refused, true);
        MS_TRY(ms_verify_advice(refused, &list->items[i], error));
        list->has_extra_readings |= should_suggest_options(list, i);
    }
    return MS_OK;
}

enum ms_status ms_explain_refusal(const struct ms_interpretation *refused, struct ms_error *error) {
    if (refused->refusal == MS_REFUSAL_OTHER) return MS_BAD_INPUT;
    struct advice_list list = {};
    list_advice(refused, &list);
    for (size_t i = 0; i < list.count; i++)
        MS_TRY(ms_verify_advice(refused, &list.items[i], error));
    if (may_have_inverted_positions(refused, &list))
        MS_TRY(list_inverted_axis_orders(refused, &list, error));
    struct message message = {};
    if (list.reading_count == 2 && should_suggest_options(&list, 0) &&
        should_suggest_options(&list, 1) && !list.has_extra_readings &&
        refused->refusal != MS_REFUSAL_GUESSED_ENDPOINT)
        append_text(&message, "this can be read in two ways:");
    else
        append_text(&message, "%s", error->text);
    const char *conjunction = message.text[message.length - 1] == ':' ? "" : "; give";
    for (size_t i = 0; i < list.count; i++) {
        if (!should_suggest_options(&list, i)) continue;
        struct message extended = message;
        append_text(&extended, "%s", conjunction);
        append_advice(&extended, &list.items[i]);
        if (!is_printable(&extended)) continue;
        message = extended;
        conjunction = ", or";
    }
    return ms_fail_at(error, ((struct ms_source_location){error->line, error->column}), "%s",
                      message.text);
}
