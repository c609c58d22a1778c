#include "help/help.h"

#include "commands/registry.h"
#include "core/name_lists.h"
#include "options/option_table.h"
#include <stdio.h>

static void print_option(const struct option_spec *option) {
    const char short_form[] = {'-', option->letter, ',', '\0'};
    char long_form[64];
    snprintf(long_form, sizeof long_form,
             option->implied_value ? "--%s[=%s]"
             : option->placeholder ? "--%s=%s"
                                   : "--%s%s",
             option->name, option->placeholder ? option->placeholder : "");
    printf("  %-3s %-20s %s\n", option->letter ? short_form : "", long_form, option->help);
}

void print_help(const struct command *command, bool is_brief) {
    printf("Usage: mazesolve %s\n%s\n\nExamples:\n%s\nOptions:\n", command->usage, command->summary,
           command->examples);
    const struct option_spec *option;
    for (size_t i = 0; (option = get_command_option(command, i)); i++)
        if (!is_brief || !option->is_advanced) print_option(option);
    if (is_brief) {
        printf("\nCommands:");
        for (size_t i = 1; get_command(i); i++)
            printf(" %s", get_command(i)->name);
        puts("\n--help has every option, and the names that they take.");
        return;
    }
    if (command->print_name_lists) command->print_name_lists();
    if (command->id != SOLVE) return;
    puts("\nOther commands, each with its own --help:");
    for (size_t i = 1; get_command(i); i++)
        print_list_entry(get_command(i)->name, get_command(i)->summary);
    puts("\nExit status: 0 solved, 1 no route, 2 bad usage or input, 3 a solver gave up.");
}
