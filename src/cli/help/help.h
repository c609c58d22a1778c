/* The text of --help, from the tables of commands and options. */
#pragma once

#include "core/command.h"

/* Prints the help of `command`. If `is_brief`, omits the advanced options to fit one screen. */
void print_help(const struct command *command, bool is_brief);
