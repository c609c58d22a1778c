/* The template of a self-contained HTML page, with its style sheet and script inline. */
#pragma once

#include "io/output.h"

/* Write the page's content between these two calls. `title` is escaped. */
void ms_html_begin_page(struct ms_output *out, const char *title);
void ms_html_end_page(struct ms_output *out);
