/* Detects the column labels that spreadsheets and data frames write above a table. */
#pragma once

#include "parse/result/parse_result.h"

/* True if the next line has sequential column labels, such as "0 1 2", "V1 V2" or "A B C". Sets
 * *has_index if each row also starts with its index. Consumes nothing. */
bool ms_detect_table_header(struct ms_input *input, const struct ms_read_options *options,
                            bool *has_index);

/* The properties of the first row of a weight grid that indicate a header or a size line. */
struct ms_first_row {
    bool has_column_indexes;    /* the values are consecutive, from 0 or 1 */
    struct ms_number_pair pair; /* its values if it has exactly two, and otherwise 0 and 0 */
};

struct ms_first_row ms_analyze_first_row(struct ms_line line, char separator);

/* Fails if `row`, the first row of the grid in `result`, could be a header or the size of the other
 * rows, and no declared size includes it. */
enum ms_status ms_check_first_weight_row(struct ms_first_row row,
                                         const struct ms_parse_result *result,
                                         struct ms_error *error);
