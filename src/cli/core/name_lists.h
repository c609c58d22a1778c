/* The lists of names that end a command's --help, from the library's registries. */
#pragma once

#include <mazesolve/print.h>

void print_list_entry(const char *name, const char *summary);

void print_solver_list(void);
void print_class_list(void);
void print_dialect_list(void);
void print_format_list(enum ms_record_kind record_kind);
