/* The rules that forbid an explorer's queries and crashes, and the stop reasons for violations. */
#pragma once

#include <mazesolve/solve.h>

static inline bool ms_is_forbidden(ms_rules forbidden, enum ms_rule rule) {
    return forbidden >> rule & 1;
}

/* Returns the stop reason for a violation of `rule`. */
enum ms_stop_reason ms_get_violation(enum ms_rule rule);

/* Returns the message for `violation`, which must be a result of ms_get_violation(). */
const char *ms_get_violation_message(enum ms_stop_reason violation);
