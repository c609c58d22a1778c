/** External programs as solvers. A program either uses the protocol of the mms micromouse
 * simulator, v1.2.0, or reads a maze file and prints a route. */
#ifndef MAZESOLVE_PROGRAM_H
#define MAZESOLVE_PROGRAM_H

#include "sample.h"
#include "solve.h"

/** Creates an mms solver that starts `command` with /bin/sh once per maze, and has `command` as its
 *  name. `timeout` is the time limit per step in seconds; 0 means 5.
 *
 *  Every process that the command starts is terminated when the trial closes or the calling process
 *  ends, even by a crash or a signal. */
MS_API enum ms_status ms_program_create(const char *command, double timeout,
                                        struct ms_solver **solver, struct ms_error *error);

/** Options of a program that prints a route. Zero-initialize for the defaults. All pointers must
 * remain valid until the solver is freed. */
struct ms_route_program_options {
    /** The format of the maze file. NULL means `text`, or `lines` for a maze with thin walls. */
    const struct ms_sample_format *format;
    /** The extension of the maze file, without the dot. "txt" is used if it is NULL, is longer than
     * 16 bytes, or contains a non-alphanumeric character. */
    const char *extension;
    bool requires_shortest; /**< a route that is not optimal is a failure */
    bool expects_length;    /**< the answer is a length; the result gets a shortest route */
};

/** Returns true if `command` contains {maze}, other than in the shell variable ${maze}. */
MS_API bool ms_has_maze_placeholder(const char *command);

/** Like ms_program_create(), for a program that prints a route. In each run, {maze} in `command` is
 *  replaced by the path of a temporary file with the maze, and ms_validate_answer() validates the
 *  standard output. A wrong answer has the verdict MS_GAVE_UP. `timeout` is the time limit for the
 *  whole run. `options` may be NULL.
 *
 *  A run fails with MS_BAD_ARGUMENT if the format cannot represent the maze with its endpoints and
 *  its kind of wall; ms_sample_format_adapt() makes a maze that it can. The file is removed after
 *  the run, even if the calling process is killed. */
MS_API enum ms_status ms_route_program_create(const char *command, double timeout,
                                              const struct ms_route_program_options *options,
                                              struct ms_solver **solver, struct ms_error *error);

/** Returns the options of a solver from ms_route_program_create(), with `extension` resolved. */
MS_API const struct ms_route_program_options *
ms_program_get_route_options(const struct ms_solver *solver);

/** Sets the solver's name. A `name` longer than MS_MAX_NAME_LENGTH is elided in the middle. */
MS_API void ms_program_set_name(struct ms_solver *solver, const char *name);

/** Return the command and the timeout of an external program. */
MS_API const char *ms_program_get_command(const struct ms_solver *solver);
MS_API double ms_program_get_timeout(const struct ms_solver *solver);

/** Returns true if a shell parses `text` as one literal word, so that it needs no quoting. */
MS_API bool ms_is_shell_word(const char *text);

/** Frees `solver`, an external program or NULL. Close its trials and studies first. */
MS_API void ms_program_free(struct ms_solver *solver);

#endif
