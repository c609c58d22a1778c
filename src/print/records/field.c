#include "print/records/field.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct ms_field_list ms_select_fields(const struct ms_record_field *fields,
                                      const char *const *names) {
    struct ms_field_list selection = {};
    for (size_t i = 0; names[i]; i++) {
        const struct ms_record_field *field = fields;
        while (field->name && strcmp(field->name, names[i]) != 0)
            field++;
        selection.items[i] = *field;
    }
    return selection;
}

char *ms_format_cost(double cost, char buffer[MS_NUMBER_TEXT_SIZE]) {
    /* Costs below this are rounded to 12 significant digits, to remove accumulated rounding error.
     * Larger costs keep all their digits. */
    constexpr double MIN_LARGE_COST = 1e10;
    return ms_format_significant(buffer, MS_NUMBER_TEXT_SIZE, cost,
                                 cost < MIN_LARGE_COST ? 12 : 16);
}

/* Avoids snprintf(), since every CSV row of an explorer has a score. */
static const char *format_score(double score, char buffer[MS_NUMBER_TEXT_SIZE]) {
    constexpr double MIN_WHOLE_SCORE = 1e13; /* larger scores are formatted without decimals */
    if (score >= MIN_WHOLE_SCORE) return ms_format_fixed(buffer, MS_NUMBER_TEXT_SIZE, score, 0);
    const uint64_t hundredths = (uint64_t)llround(100 * score);
    char *end = ms_format_unsigned(buffer, hundredths / 100);
    if (hundredths % 100) {
        *end++ = '.';
        *end++ = (char)('0' + hundredths / 10 % 10);
    }
    if (hundredths % 10) *end++ = (char)('0' + hundredths % 10);
    *end = '\0';
    return buffer;
}

const char *ms_format_field(const struct ms_record_field *field, char buffer[MS_NUMBER_TEXT_SIZE]) {
    switch (field->type) {
    case MS_FIELD_SIGNED:
        snprintf(buffer, MS_NUMBER_TEXT_SIZE, "%" PRId64, field->signed_value);
        return buffer;
    case MS_FIELD_UNSIGNED:
        *ms_format_unsigned(buffer, field->unsigned_value) = '\0';
        return buffer;
    case MS_FIELD_BOOLEAN: return field->unsigned_value ? "yes" : "no";
    case MS_FIELD_FIXED:
        return ms_format_fixed(buffer, MS_NUMBER_TEXT_SIZE, field->real, field->decimals);
    case MS_FIELD_SCORE: return format_score(field->real, buffer);
    case MS_FIELD_COST: return ms_format_cost(field->real, buffer);
    case MS_FIELD_TEXT: return field->text;
    default: return nullptr;
    }
}
