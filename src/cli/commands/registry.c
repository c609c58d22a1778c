#include "commands/registry.h"

#include <string.h>

#define FOR_EACH_COMMAND(apply)                                                                    \
    apply(solve) apply(generate) apply(compare) apply(grade) apply(starter) apply(info)            \
        apply(check) apply(convert)

#define DECLARE_COMMAND(name) extern const struct command name##_command;
FOR_EACH_COMMAND(DECLARE_COMMAND)

#define LIST_COMMAND(name) &name##_command,
static const struct command *const commands[] = {FOR_EACH_COMMAND(LIST_COMMAND)};

const struct command *get_command(size_t index) {
    return index < COUNT(commands) ? commands[index] : nullptr;
}

const struct command *find_command(const char *name) {
    for (size_t i = 0; name && i < COUNT(commands); i++)
        if (strcmp(name, commands[i]->name) == 0) return commands[i];
    return nullptr;
}
