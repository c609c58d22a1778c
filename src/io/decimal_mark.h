/* Numbers with a decimal point or comma and with thousands separators, as spreadsheets format them:
 * 1,200.5 or 1.200,5 or 1 200,5. */
#pragma once

#include "io/span.h"

/* Parses `text` as a number whose decimal mark is `mark`, either '.' or ','. The other mark, a
 * space or an apostrophe may separate groups of three digits. Returns false for other text. */
[[nodiscard]] bool ms_parse_grouped_number(struct ms_span text, char mark, double *value);

enum ms_decimal_evidence {
    MS_DECIMAL_NO_EVIDENCE, /* not a number, or the same number with either mark */
    MS_DECIMAL_POINT,       /* valid only with a decimal point, as 1.5 and 1,200,000 are */
    MS_DECIMAL_COMMA,
    MS_DECIMAL_AMBIGUOUS, /* a different number with each mark, as 1,200 is */
};

/* Returns what `text` shows about the decimal mark of its file. */
enum ms_decimal_evidence ms_get_decimal_evidence(struct ms_span text);
