/* Parsers for the values of options. The comment beside each gives the type of its field. */
#pragma once

#include "options/option.h"

option_parser parse_flag;         /* bool */
option_parser parse_text;         /* const char * */
option_parser parse_list_item;    /* string_list */
option_parser parse_whole_number; /* uint64_t, from `min` to `max` */
option_parser parse_run_count;    /* uint64_t, from `min` to `max`, or ALL_RUNS */
option_parser parse_seed;         /* struct seed */
option_parser parse_fraction;     /* double */
option_parser parse_seconds;      /* double */
option_parser parse_cost;         /* struct optional_cost */
option_parser parse_symbol_cost;  /* symbol_cost_list */
option_parser parse_pixel;        /* struct optional_pixel */
option_parser parse_size;         /* size_list */
option_parser parse_length_range; /* struct length_range */
option_parser parse_direction;    /* struct optional_direction */
option_parser parse_rule;         /* ms_rules */
option_parser parse_format;       /* const struct ms_format_info * */
option_parser parse_metric;       /* const struct ms_metric * */
option_parser parse_choice;       /* an enum, which is set to `min` + the index of the choice */

/* Parses ROW,COL, the value of the option named `option_name`. */
bool parse_position(const char *option_name, const char *text, struct ms_pos *position);
