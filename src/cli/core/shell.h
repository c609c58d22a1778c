/* Building and splitting the shell commands of --robot and --each. */
#pragma once

#include <wordexp.h>

/* Returns the length of the character or escape sequence at `text`, and updates `quote`, which is
 * the open quotation mark or 0. */
size_t scan_character(const char *text, char *quote);

/* The command that runs `template` on `file`, which the caller frees; nullptr after an error
 * message. If `use_parameter` is true, a name that needs quotes is passed as "$1", so that it stays
 * one argument inside command substitutions too. */
char *expand_template(const char *template, const char *file, bool use_parameter);

/* Splits `command` into words and expands them as a shell would, without running anything.
 * Operators count as white space. Returns 0, after which the caller calls wordfree(), or an error
 * of wordexp(). */
int split_command(const char *command, wordexp_t *words);
