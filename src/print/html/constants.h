/* The binary layouts that the C code and the HTML player share. They are written into each page,
 * so that the JavaScript repeats none of their values. */
#pragma once

#include "io/output.h"

/* The flags in the byte that describes a cell. Its low four bits are the cell's exits. */
enum ms_html_cell_flag { MS_HTML_CELL_OPEN = 16, MS_HTML_CELL_START = 32, MS_HTML_CELL_GOAL = 64 };

/* Writes the JSON object that constants.js loads. */
void ms_print_html_constants(struct ms_output *out);
