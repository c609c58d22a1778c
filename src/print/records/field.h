/* A record is a list of named, typed fields. records.h lists the fields of each kind of record, and
 * the CSV, JSON, table and text writers print any such list. */
#pragma once

#include "maze/maze.h"
#include "util/number_format.h"
#include <math.h>
#include <mazesolve/solve.h>

enum ms_field_type : uint8_t {
    MS_FIELD_ABSENT, /* JSON omits the key; other formats treat it as MS_FIELD_NULL */
    MS_FIELD_NULL,   /* null in JSON, empty in CSV, and "-" in a table */
    MS_FIELD_SIGNED,
    MS_FIELD_UNSIGNED,
    MS_FIELD_BOOLEAN, /* `unsigned_value`, which is 0 or 1 */
    MS_FIELD_FIXED,   /* `real` with `decimals` decimals; JSON gives 12 significant digits */
    MS_FIELD_SCORE,   /* `real`, rounded to two decimals, without trailing zeros */
    MS_FIELD_COST,    /* `real`, as ms_format_cost() formats it; a whole one is a JSON integer */
    MS_FIELD_TEXT,    /* untrusted `text`, which the writers sanitize */

    /* Only the JSON writer supports these. */
    MS_FIELD_MULTILINE_TEXT, /* as MS_FIELD_TEXT, but newlines are preserved */
    MS_FIELD_POSITION,
    MS_FIELD_POSITIONS, /* `positions`, of length `position_count` */
    MS_FIELD_LEGEND,    /* the role of each symbol in `symbols`, which may be nullptr */
};

/* The formats that include a field: both CSV and JSON, or only one. */
enum ms_field_scope : uint8_t { MS_SCOPE_ALL, MS_SCOPE_CSV, MS_SCOPE_JSON };

struct ms_record_field {
    const char *name; /* the CSV column and JSON key; it must need no escaping */
    union {
        int64_t signed_value;
        uint64_t unsigned_value;
        double real;
        const char *text;
        struct ms_pos position;
        const struct ms_pos *positions;
        const struct ms_symbol_grid *symbols;
    };
    enum ms_field_type type;
    enum ms_field_scope scope;
    uint8_t decimals;
    uint32_t position_count;
};

/* The longest record, a result, has 23 fields. */
constexpr size_t MS_MAX_FIELDS = 23;

/* A field without a name terminates `items`. The fields borrow the strings that they point to. */
struct ms_field_list {
    struct ms_record_field items[MS_MAX_FIELDS + 1];
};

static inline struct ms_record_field ms_make_signed_field(const char *name, int64_t value) {
    return (struct ms_record_field){name, {.signed_value = value}, MS_FIELD_SIGNED};
}

static inline struct ms_record_field ms_make_unsigned_field(const char *name, uint64_t value) {
    return (struct ms_record_field){name, {.unsigned_value = value}, MS_FIELD_UNSIGNED};
}

/* The field is null if `count` is MS_NO_COUNT. */
static inline struct ms_record_field ms_make_count_field(const char *name, int64_t count) {
    return (struct ms_record_field){
        name, {.signed_value = count}, count == MS_NO_COUNT ? MS_FIELD_NULL : MS_FIELD_UNSIGNED};
}

static inline struct ms_record_field ms_make_boolean_field(const char *name, bool value) {
    return (struct ms_record_field){name, {.unsigned_value = value}, MS_FIELD_BOOLEAN};
}

/* The field is null if `value` is NaN. */
static inline struct ms_record_field ms_make_fixed_field(const char *name, double value,
                                                         uint8_t decimals) {
    return (struct ms_record_field){
        name, {.real = value}, isnan(value) ? MS_FIELD_NULL : MS_FIELD_FIXED, .decimals = decimals};
}

/* The field is null if `text` is nullptr. */
static inline struct ms_record_field ms_make_text_field(const char *name, const char *text) {
    return (struct ms_record_field){name, {.text = text}, text ? MS_FIELD_TEXT : MS_FIELD_NULL};
}

/* The field is null if the row of `position` is negative. */
static inline struct ms_record_field ms_make_position_field(const char *name,
                                                            struct ms_pos position) {
    return (struct ms_record_field){
        name, {.position = position}, position.row < 0 ? MS_FIELD_NULL : MS_FIELD_POSITION};
}

/* Returns `field`, marked as absent unless `is_present`. */
static inline struct ms_record_field ms_include_field_if(bool is_present,
                                                         struct ms_record_field field) {
    if (!is_present) field.type = MS_FIELD_ABSENT;
    return field;
}

static inline struct ms_record_field ms_restrict_field(enum ms_field_scope scope,
                                                       struct ms_record_field field) {
    field.scope = scope;
    return field;
}

/* Returns the fields that have the given `names`, in that order. nullptr terminates `names`. */
struct ms_field_list ms_select_fields(const struct ms_record_field *fields,
                                      const char *const *names);

/* Returns the value of a number, boolean or text field as unescaped text, which may be in `buffer`.
 * Returns nullptr for any other type. */
const char *ms_format_field(const struct ms_record_field *field, char buffer[MS_NUMBER_TEXT_SIZE]);

/* Formats a route's cost or a cell's weight. Returns `buffer`. */
char *ms_format_cost(double cost, char buffer[MS_NUMBER_TEXT_SIZE]);
