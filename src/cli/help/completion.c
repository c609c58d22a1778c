#include "help/completion.h"

#include "commands/registry.h"
#include "core/shell.h"
#include "options/option_table.h"
#include <stdio.h>
#include <string.h>

/* The word being completed. Its first `prefix_length` bytes, such as "--algo=stack,", are fixed. */
struct partial_word {
    const char *text;
    int prefix_length;
};

static void print_if_matching(struct partial_word word, const char *candidate) {
    const char *typed = word.text + word.prefix_length;
    if (strncmp(candidate, typed, strlen(typed)) == 0)
        printf("%.*s%s\n", word.prefix_length, word.text, candidate);
}

static void complete_value(const struct command *command, const struct option_spec *option,
                           struct partial_word word) {
    const char *comma = strrchr(word.text + word.prefix_length, ',');
    if (comma) word.prefix_length = (int)(comma + 1 - word.text);
    for (size_t i = 0; option->get_choice && option->get_choice(command, i); i++)
        print_if_matching(word, option->get_choice(command, i));
}

static void complete_option_name(const struct command *command, struct partial_word word) {
    const struct option_spec *option;
    for (size_t i = 0; (option = get_command_option(command, i)); i++) {
        char candidate[64];
        snprintf(candidate, sizeof candidate, "--%s%s", option->name,
                 option->placeholder && !option->implied_value ? "=" : "");
        print_if_matching(word, candidate);
    }
}

/* Returns the option that `word` names, such as -a, --algo or --algo=stack, if it takes a value. */
static const struct option_spec *find_value_option(const struct command *command,
                                                   const char *word) {
    const size_t length = strcspn(word, "=");
    const struct option_spec *option;
    for (size_t i = 0; *word == '-' && (option = get_command_option(command, i)); i++) {
        const bool is_long_form = length == strlen(option->name) + 2 && word[1] == '-' &&
                                  strncmp(word + 2, option->name, length - 2) == 0;
        const bool is_short_form = length == 2 && word[1] == option->letter;
        if (option->placeholder && (is_long_form || is_short_form)) return option;
    }
    return nullptr;
}

/* Like strsep() with a space as the delimiter, but ignores quoted and escaped spaces. */
static char *split_next_word(char **rest) {
    char *word = *rest, *end = word, quote = 0;
    if (!word) return nullptr;
    while (*end && (quote || *end != ' '))
        end += scan_character(end, &quote);
    *rest = *end ? end + 1 : nullptr;
    *end = '\0';
    return word;
}

void print_completions(const char *line) {
    char copy[4096];
    const char *previous = "", *last = "";
    const struct command *command = get_command(0);
    size_t word_count = 0;
    snprintf(copy, sizeof copy, "%s", line);
    for (char *rest = copy, *word; (word = split_next_word(&rest));) {
        if (!*word && rest) continue;
        previous = last;
        last = word;
        if (word_count++ == 1 && rest && find_command(word)) command = find_command(word);
    }
    const struct option_spec *previous_option = strchr(previous, '=')
                                                    ? nullptr
                                                    : find_value_option(command, previous),
                             *last_option = find_value_option(command, last);
    const struct partial_word word = {last};
    const char *equals = strchr(last, '=');
    if (previous_option && !previous_option->implied_value) {
        complete_value(command, previous_option, word);
    } else if (last_option && equals) {
        complete_value(command, last_option, (struct partial_word){last, (int)(equals + 1 - last)});
    } else if (*last == '-') {
        complete_option_name(command, word);
    } else if (command->get_operand_choice) {
        for (size_t i = 0; command->get_operand_choice(i); i++)
            print_if_matching(word, command->get_operand_choice(i));
    } else {
        for (size_t i = 1; word_count == 2 && *last && get_command(i); i++)
            print_if_matching(word, get_command(i)->name);
    }
}
