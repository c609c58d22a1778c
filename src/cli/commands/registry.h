/* The table of commands. */
#pragma once

#include "core/command.h"

/* The command at `index`, or nullptr past the last. The first, `solve`, is the default. */
const struct command *get_command(size_t index);

/* Returns the command called `name`, or nullptr if there is none or `name` is nullptr. */
const struct command *find_command(const char *name);
