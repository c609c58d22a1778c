/* Finds the answers that are not routes: a statement that there is none, and a length. */
#pragma once

#include "analyze/answer/answer.h"

/* Offers `line` to *best if it says that there is no route. */
void ms_scan_no_route_statement(struct ms_span line, struct ms_answer_candidate *best);

/* Offers to *best each number in `line` that could be the length of a route. If `has_costs`, a
 * number that is labeled as a cost takes precedence. */
void ms_scan_lengths(struct ms_span line, bool has_costs, struct ms_answer_candidate *best);
