/* Parses metadata such as "start: (1, 2)", "10 12" and "0 = wall" from free-form text. */
#pragma once

#include "parse/core/metadata.h"

/* The meaning of an identifier such as "exit", "startRow" or "width". */
struct ms_keyword {
    enum ms_metadata_key key;
    enum ms_axis_mask axis;
    bool is_ordered; /* the axis is named as a row or a column, rather than as x or y */
    bool is_weak;    /* the word often has an unrelated meaning, as "source" does */
};

/* Returns the key MS_METADATA_UNKNOWN if `name` is not a known keyword. */
struct ms_keyword ms_parse_keyword(struct ms_span name);

/* Adds the declarations in `line` to `metadata`. Returns true if there are any. */
bool ms_parse_metadata_line(struct ms_metadata *metadata, struct ms_line line,
                            uint64_t line_number);

/* Adds legend entries such as "0 = wall", "X is open" or "path: 1" in `text` to `metadata`.
 * Returns true if there are any. */
bool ms_parse_legend(struct ms_metadata *metadata, struct ms_span text);

/* True if `line` is a list item number such as "1." or "2)". */
bool ms_is_item_number(struct ms_line line);
