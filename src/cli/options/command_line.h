/* Parses the command line with getopt_long(), according to the option table. */
#pragma once

#include "options/settings.h"

/* Call free_settings() afterwards, even on failure. */
bool parse_command_line(const struct command *command, int argc, char **argv,
                        struct settings *settings);
void free_settings(struct settings *settings);

/* Writes the options that affect parsing, as they were typed, in the form of ms_append_options().
 */
void describe_parse_options(const struct settings *settings, char description[MS_OPTIONS_SIZE]);
