/* The registry of built-in solvers, and the parser for NAME[:ORDER]. */
#include "solve/core/order.h"
#include "util/error.h"
#include <mazesolve/solve.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SOLVER(name) extern const struct ms_solver ms_solver_##name;
#include "solve/solvers.def"
#undef SOLVER

static const struct ms_solver *const solvers[] = {
#define SOLVER(name) &ms_solver_##name,
#include "solve/solvers.def"
#undef SOLVER
};

const struct ms_solver *ms_solver_at(size_t index) {
    return index < MS_COUNT(solvers) ? solvers[index] : nullptr;
}

static const char *get_solver_name(const void *, size_t index) {
    return index < MS_COUNT(solvers) ? solvers[index]->name : nullptr;
}

static enum ms_status check_variant(const struct ms_solver *solver, const char *variant,
                                    struct ms_error *error) {
    if (solver->takes_order) {
        struct ms_order order;
        return ms_order_parse(variant, &order, error);
    }
    if (!solver->variants)
        return ms_fail(error, MS_BAD_ARGUMENT, "%s takes no :ORDER", solver->name);
    char choices[128] = "";
    for (const char *const *name = solver->variants; *name; name++) {
        if (strcasecmp(*name, variant) == 0) return MS_OK;
        size_t length = strlen(choices);
        snprintf(choices + length, sizeof choices - length, "%s%s:%s", length ? ", " : "",
                 solver->name, *name);
    }
    return ms_fail(error, MS_BAD_ARGUMENT, "unknown variant '%.40s'; choose from %s", variant,
                   choices);
}

static const char *resolve_alias(const char *name) {
    static const char *const aliases[][2] = {
        {"dfs", "backtrack"}, {"dijkstra", "shortest"}, {"floodfill", "flood"}, {"a*", "astar"}};
    for (size_t i = 0; i < MS_COUNT(aliases); i++)
        if (strcasecmp(name, aliases[i][0]) == 0) return aliases[i][1];
    return name;
}

enum ms_status ms_algo_parse(const char *text, struct ms_algo *algo, struct ms_error *error) {
    const char *colon = strchr(text, ':');
    char name[48];
    snprintf(name, sizeof name, "%.*s", (int)MS_MIN(strcspn(text, ":"), sizeof name), text);
    size_t index;
    MS_TRY(ms_find_name("solver", resolve_alias(name), get_solver_name, nullptr, &index, error));
    *algo = (struct ms_algo){.solver = solvers[index]};
    if (!colon) return MS_OK;
    MS_TRY(check_variant(algo->solver, colon + 1, error));
    for (size_t i = 0; colon[i + 1] && i + 1 < sizeof algo->variant; i++)
        algo->variant[i] =
            (char)(colon[i + 1] | 0x20); /* lowercase; a valid variant has only letters */
    return MS_OK;
}
