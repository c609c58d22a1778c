/* Every option of every command. Parsing, help and completion all read this table. */
#pragma once

#include "options/option.h"

/* Returns the option at `index`, or nullptr if `index` is out of range. */
const struct option_spec *get_option(size_t index);

/* Returns the option at `index` among those of `command`, or nullptr if `index` is out of range. */
const struct option_spec *get_command_option(const struct command *command, size_t index);
