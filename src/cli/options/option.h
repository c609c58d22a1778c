/* The specification of a command-line option: its names, parser, completions and help text. */
#pragma once

#include "core/command.h"

struct option_spec;

/* The argument given for an option on the command line. */
struct option_argument {
    const struct command *command;
    const struct option_spec *option;
    char *text; /* nullptr for a flag */
};

/* Stores the value in `field`, a member of struct settings. */
typedef bool option_parser(struct option_argument argument, void *field);

/* Returns the option's valid value at `index`, or nullptr if `index` is out of range. */
typedef const char *choice_getter(const struct command *command, size_t index);

struct option_spec {
    const char *name;
    unsigned commands; /* the `command_id` of each command that accepts it */
    option_parser *parse;
    size_t field_offset;
    const char *placeholder; /* the value's name in the help; nullptr for a flag */
    const char *help;
    uint64_t min, max; /* the range of an integer value */
    char letter;
    choice_getter *get_choice;
    const char *implied_value; /* if not nullptr, the value is optional */
    bool is_comma_separated;   /* `parse` is called for each item */
    bool is_repeatable;        /* repeated values accumulate */
    bool is_advanced;          /* omitted from the brief help */
    bool affects_parsing;      /* recorded in the `options` column of CSV output */
};
