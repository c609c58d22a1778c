/* Shell completion, from the tables of commands and options. */
#pragma once

/* Prints the candidates for the last word of `line`, the command line up to the cursor. If there
 * are none, the scripts in scripts/completions offer file names. */
void print_completions(const char *line);
