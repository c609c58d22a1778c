/* `mazesolve starter`: prints a template for an external program. */
#include "core/name_lists.h"
#include "options/settings.h"
#include <stdio.h>
#include <strings.h>

static const char python_source[] = {
#embed "../templates/robot.py" suffix(, 0)
};
static const char java_source[] = {
#embed "../templates/Robot.java" suffix(, 0)
};
static const char c_source[] = {
#embed "../templates/robot.c" suffix(, 0)
};

static const struct program_template {
    const char *language, *usage, *source;
} templates[] = {
    {"python", "save it as robot.py", python_source},
    {"java", "save it as Robot.java", java_source},
    {"c", "save it as robot.c", c_source},
};

static const char *get_language(size_t index) {
    return index < COUNT(templates) ? templates[index].language : nullptr;
}

static enum exit_code run_starter(struct settings *settings) {
    for (size_t i = 0; settings->operands.count == 1 && i < COUNT(templates); i++) {
        if (strcasecmp(settings->operands.items[0], templates[i].language) != 0) continue;
        fputs(templates[i].source, stdout);
        return flush_stdout();
    }
    return print_error("starter needs one language: python, java or c");
}

static void print_name_lists(void) {
    puts("\nLanguages:");
    for (size_t i = 0; i < COUNT(templates); i++)
        print_list_entry(templates[i].language, templates[i].usage);
}

const struct command starter_command = {
    .id = STARTER,
    .name = "starter",
    .usage = "starter python|java|c",
    .summary = "Print a template for a robot program.",
    .examples = "  mazesolve starter python > robot.py\n"
                "  mazesolve grade --robot='python3 robot.py'\n",
    .get_operand_choice = get_language,
    .print_name_lists = print_name_lists,
    .run = run_starter,
};
