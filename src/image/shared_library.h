/* Loads a shared library with dlopen() on first use. The image libraries depend on dozens of
 * others, and loading them at start-up would take longer than solving most mazes. CMakeLists.txt
 * defines the soname of each for the one source file that loads it. */
#pragma once

#include "util/error.h"

struct ms_shared_library {
    const char *soname;
    const char *const *function_names; /* terminated by nullptr */
    void *functions;                   /* a struct of one function pointer per name, in order */
    bool is_loaded;
};

/* Fills in `library->functions`. Thread-safe. Only the first successful call does any work, and
 * the library is never unloaded. */
enum ms_status ms_load_library(struct ms_shared_library *library, struct ms_error *error);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define MS_FUNCTION_POINTER(name) typeof(name) *name;
#define MS_FUNCTION_NAME(name) #name,

/* Defines the static struct `table`, which has a pointer for each function of the X macro
 * `FUNCTIONS`, and `table`_library, the argument for ms_load_library(). */
#define MS_DEFINE_LIBRARY(table, soname, FUNCTIONS)                                                \
    static struct {                                                                                \
        FUNCTIONS(MS_FUNCTION_POINTER)                                                             \
    } table;                                                                                       \
    static struct ms_shared_library table##_library = {                                            \
        soname, (const char *const[]){FUNCTIONS(MS_FUNCTION_NAME) nullptr}, &table}
// NOLINTEND(bugprone-macro-parentheses)
