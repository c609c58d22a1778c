#include "solve/core/rules.h"

#include "util/error.h"

static const struct {
    const char *name;
    enum ms_stop_reason violation;
    const char *message;
} rules[] = {
    [MS_RULE_POSITION] = {"position", MS_STOP_FORBIDDEN_POSITION,
                          "it asked where it is, which is forbidden"},
    [MS_RULE_GOAL] = {"goal", MS_STOP_FORBIDDEN_GOAL,
                      "it asked where the goal is, which is forbidden"},
    [MS_RULE_VISITED] = {"visited", MS_STOP_FORBIDDEN_VISITED,
                         "it asked where it has been, which is forbidden"},
    [MS_RULE_SIZE] = {"size", MS_STOP_FORBIDDEN_SIZE,
                      "it asked the size of the maze, which is forbidden"},
    [MS_RULE_CRASHES] = {"crashes", MS_STOP_FORBIDDEN_CRASH,
                         "it drove into a wall, which is forbidden"},
};

const char *ms_get_rule_name(size_t rule) {
    return rule < MS_COUNT(rules) ? rules[rule].name : nullptr;
}

enum ms_stop_reason ms_get_violation(enum ms_rule rule) {
    return rules[rule].violation;
}

const char *ms_get_violation_message(enum ms_stop_reason violation) {
    for (size_t rule = 0; rule < MS_COUNT(rules); rule++)
        if (rules[rule].violation == violation) return rules[rule].message;
    return "";
}

static const char *get_name_by_index(const void *, size_t index) {
    return ms_get_rule_name(index);
}

enum ms_status ms_add_forbidden_rule(const char *name, ms_rules *forbidden,
                                     struct ms_error *error) {
    size_t rule;
    MS_TRY(ms_find_name("rule", name, get_name_by_index, nullptr, &rule, error));
    *forbidden |= 1U << rule;
    return MS_OK;
}
