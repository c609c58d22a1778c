#include "options/command_line.h"

#include "options/option_table.h"
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long() returns OPERAND_CODE for an operand, and FIRST_OPTION_CODE plus the table index for
 * a long option. */
constexpr int OPERAND_CODE = 1;
constexpr int FIRST_OPTION_CODE = 256;

struct getopt_tables {
    struct option long_options[MAX_OPTION_COUNT + 1];
    char letters[2 * MAX_OPTION_COUNT + 3];
};

static void fill_getopt_tables(const struct command *command, struct getopt_tables *tables) {
    /* The "-:" prefix preserves the operand order and disables getopt's error messages. */
    *tables = (struct getopt_tables){.letters = "-:"};
    struct option *long_option = tables->long_options;
    char *letter = strchr(tables->letters, '\0');
    const struct option_spec *option;
    for (size_t row = 0; (option = get_option(row)); row++) {
        if (!(option->commands & command->id)) continue;
        const int value_kind = option->implied_value ? optional_argument : required_argument;
        *long_option++ =
            (struct option){option->name, option->placeholder ? value_kind : no_argument, nullptr,
                            FIRST_OPTION_CODE + (int)row};
        if (option->letter) *letter++ = option->letter;
        if (option->letter && option->placeholder) *letter++ = ':';
    }
}

static size_t find_option_row(int code) {
    if (code >= FIRST_OPTION_CODE) return (size_t)(code - FIRST_OPTION_CODE);
    size_t row = 0;
    while (get_option(row)->letter != code)
        row++;
    return row;
}

static bool store_option(size_t row, char *text, struct settings *settings) {
    const struct option_spec *option = get_option(row);
    struct option_argument argument = {settings->command, option,
                                       text ? text : (char *)option->implied_value};
    void *field = (char *)settings + option->field_offset;
    if (option->placeholder && (!argument.text || !*argument.text))
        return fail_with("--%s needs a value: %s", option->name, option->placeholder);
    if (option->affects_parsing && !APPEND(&settings->arguments[row], text)) return false;
    if (!option->is_comma_separated) return option->parse(argument, field);
    for (char *item; (item = strsep(&text, ","));) {
        argument.text = item + strspn(item, " ");
        if (!option->parse(argument, field)) return false;
    }
    return true;
}

/* Reports an invalid option. `code` is the result of getopt_long(), and `word` is the argument that
 * caused the error. */
static bool reject_option(const struct command *command, int code, const char *word) {
    const bool is_long = strncmp(word, "--", 2) == 0;
    const char short_option[] = {'-', (char)optopt, '\0'};
    if (!is_long) word = short_option;
    if (code == ':') return fail_with("%s needs a value", word);
    char typed_name[32] = "";
    if (is_long)
        snprintf(typed_name, sizeof typed_name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    const struct option_spec *option;
    for (size_t i = 0; (option = get_command_option(command, i)); i++)
        if (ms_is_similar_name(typed_name, option->name) && strcmp(typed_name, option->name) != 0)
            return fail_with("unknown option '--%s'; did you mean --%s?", typed_name, option->name);
    const bool is_default = command->id == SOLVE;
    return fail_with("cannot use the option '%s' here; see 'mazesolve %s%s--help'", word,
                     is_default ? "" : command->name, is_default ? "" : " ");
}

bool parse_command_line(const struct command *command, int argc, char **argv,
                        struct settings *settings) {
    *settings = (struct settings){command,     .count = NOT_GIVEN, .voids = NOT_GIVEN,
                                  .seed = {1}, .density = -1,      .metric = ms_metric_at(0)};
    struct getopt_tables tables;
    fill_getopt_tables(command, &tables);
    for (int code;
         (code = getopt_long(argc, argv, tables.letters, tables.long_options, nullptr)) != -1;) {
        if (code == '?' || code == ':') return reject_option(command, code, argv[optind - 1]);
        settings->is_help_brief |= code == 'h';
        if (code == OPERAND_CODE ? !APPEND(&settings->operands, optarg)
                                 : !store_option(find_option_row(code), optarg, settings))
            return false;
    }
    for (; optind < argc; optind++)
        if (!APPEND(&settings->operands, argv[optind])) return false;
    return true;
}

void free_settings(struct settings *settings) {
    for (size_t i = 0; i < settings->allocated_strings.count; i++)
        free((void *)settings->allocated_strings.items[i]);
    for (size_t i = 0; i < settings->symbol_costs.count; i++)
        free((void *)settings->symbol_costs.items[i].symbols);
    for (size_t row = 0; row < MAX_OPTION_COUNT; row++)
        free(settings->arguments[row].items);
    void *const arrays[] = {
        settings->operands.items,   settings->allocated_strings.items, settings->goals.items,
        settings->maze_paths.items, settings->symbol_costs.items,      settings->classes.items,
        settings->sizes.items,      settings->cell_sizes.items,        settings->algos.items,
        settings->robots.items,     settings->robot_names.items};
    for (size_t i = 0; i < COUNT(arrays); i++)
        free(arrays[i]);
}

void describe_parse_options(const struct settings *settings, char description[MS_OPTIONS_SIZE]) {
    *description = '\0';
    const struct option_spec *option;
    for (size_t row = 0; (option = get_option(row)); row++) {
        const string_list values = settings->arguments[row];
        for (size_t i = option->is_repeatable || !values.count ? 0 : values.count - 1;
             i < values.count; i++) {
            const char *value = values.items[i];
            const size_t length = strlen(description);
            snprintf(description + length, MS_OPTIONS_SIZE - length, "%s%s%s%s", length ? " " : "",
                     option->name, value ? "=" : "", value ? value : "");
        }
    }
}
