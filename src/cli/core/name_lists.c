#include "core/name_lists.h"

#include <mazesolve/read.h>
#include <stdio.h>

void print_list_entry(const char *name, const char *summary) {
    printf("  %-12s %s\n", name, summary);
}

void print_solver_list(void) {
    puts("\nSolvers:");
    for (size_t i = 0; ms_solver_at(i); i++)
        print_list_entry(ms_solver_at(i)->name, ms_solver_at(i)->summary);
    puts("ORDER is random, toward, or the letters of udlr (the default) in any order.");
}

void print_class_list(void) {
    puts("\nClasses:");
    for (size_t i = 0; ms_class_at(i); i++)
        print_list_entry(ms_class_at(i)->name, ms_class_at(i)->summary);
    puts("In a class, --start and --goal also take center, random or farthest. An\n"
         "endpoint that falls on a wall moves to the nearest open cell.");
}

void print_dialect_list(void) {
    puts("\nDialects:");
    for (size_t i = 0; ms_dialect_at(i); i++)
        print_list_entry(ms_dialect_at(i)->name, ms_dialect_at(i)->summary);
}

void print_format_list(enum ms_record_kind record_kind) {
    const struct ms_format_info *format;
    puts("\nFormats (the first is the default):");
    for (size_t i = 0; (format = ms_format_at(record_kind, i)); i++)
        print_list_entry(format->name, format->summary);
}
