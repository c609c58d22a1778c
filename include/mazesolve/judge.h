/** Maze statistics, and validation of a route that was computed elsewhere. */
#ifndef MAZESOLVE_JUDGE_H
#define MAZESOLVE_JUDGE_H

#include "solve.h"

/** Statistics of one maze. */
struct ms_maze_stats {
    const char *dialect; /**< the input dialect; NULL unless the maze was parsed */
    bool has_endpoints;  /**< false if endpoints were optional and the input has none */
    int64_t open_cells;  /**< open cells */
    int64_t regions;     /**< connected components */
    int64_t loops;       /**< independent cycles: passages - open cells + regions */
    int64_t dead_ends;   /**< cells with one exit */
    int64_t junctions;   /**< cells with three or four exits */
    bool perfect;        /**< true if the maze has one region and no loops */
    int64_t shortest;    /**< the length of a shortest route, or MS_NO_COUNT if there is none */

    /** How each endpoint was determined, such as "a marker"; NULL unless the maze was parsed. */
    const char *start_source, *goal_source;
};

/** Computes the statistics of `maze`. This includes solving it, ignoring any weights. */
MS_API enum ms_status ms_compute_maze_stats(const struct ms_maze *maze, struct ms_maze_stats *stats,
                                            struct ms_error *error);

enum ms_answer_status {
    MS_ANSWER_OPTIMAL,    /**< an optimal route, or a true statement that there is no route */
    MS_ANSWER_VALID,      /**< a route to a goal that is not optimal */
    MS_ANSWER_INVALID,    /**< a wrong answer */
    MS_ANSWER_UNPARSABLE, /**< the text contains no answer that can be validated */
};

/** Returns "optimal", "valid", "invalid" or "unparsable". */
MS_API const char *ms_get_answer_status_name(enum ms_answer_status status);

/** The first error in an answer. */
enum ms_answer_error {
    MS_ANSWER_ERROR_NONE,           /**< the status is MS_ANSWER_OPTIMAL or MS_ANSWER_VALID */
    MS_ANSWER_ERROR_SYNTAX,         /**< the status is MS_ANSWER_UNPARSABLE */
    MS_ANSWER_ERROR_WRONG_START,    /**< the route does not begin at the start */
    MS_ANSWER_ERROR_WALL,           /**< the route enters a wall or cuts a wall's corner */
    MS_ANSWER_ERROR_OUT_OF_BOUNDS,  /**< the route leaves the maze */
    MS_ANSWER_ERROR_JUMP,           /**< consecutive cells are not adjacent */
    MS_ANSWER_ERROR_DIAGONAL,       /**< a move is diagonal, but `diagonal` is false */
    MS_ANSWER_ERROR_WRONG_END,      /**< the route does not end at a goal */
    MS_ANSWER_ERROR_EXTRA_CELL,     /**< a matrix or drawing marks a cell that is off the route */
    MS_ANSWER_ERROR_TRANSPOSED,     /**< the route is valid only if transposed */
    MS_ANSWER_ERROR_FALSE_NO_ROUTE, /**< the answer reports no route for a solvable maze */
    MS_ANSWER_ERROR_WRONG_LENGTH,   /**< under `expects_length`, the number is not the optimum */
};

/** Zero-initialize for the defaults. */
struct ms_answer_options {
    bool expects_length; /**< the answer is the length or cost of an optimal route, not a route */
    bool keep_moves;     /**< store `moves` in the result */
    const char *field;   /**< the member of a JSON object that holds the answer; may be NULL */
};

/** The result of validating an answer. */
struct ms_route_validation {
    enum ms_answer_status status;
    enum ms_answer_error error_kind;
    char reason[MS_REASON_SIZE]; /**< a description of the error; empty if there is none */
    uint64_t line; /**< the 1-based line of a syntax error; 0 if there is no syntax error */

    int64_t length;   /**< moves in the given route; MS_NO_COUNT unless it is a valid route */
    int64_t shortest; /**< moves in an optimal route, or MS_NO_COUNT if there is none */
    int64_t diagonals, shortest_diagonals; /**< the diagonal moves in each of the two routes */
    double cost;     /**< the given route's cost; NaN if it is invalid or no costs apply */
    double min_cost; /**< the optimal cost; NaN if there is no route or no costs apply */

    /** With `keep_moves`, the route in the notation of ms_result.moves, up to but excluding the
     * first wrong move. NULL if the answer gives no moves, or not their order. */
    char *moves;
    int64_t error_move_index; /**< 1-based; 0 if the error is not in a single move */
    bool has_error_position;
    struct ms_pos error_position; /**< the origin of the invalid move, or the invalid cell */
};

/** Parses the `size` bytes at `text` as an answer to `maze`, and validates it under the diagonal,
 * turn cost and initial heading settings in `solve_options`. Either options pointer may be NULL.
 *
 * The answer can be moves, positions, a 0/1 matrix, a drawing, or a statement that there is no
 * route. Other text may surround it; of several answers, the last counts. If costs apply, an
 * optimal route is one of minimum cost.
 *
 * Returns MS_OK for any text, even an unparsable one. The caller then releases `validation` with
 * ms_route_validation_free(); after a failure it owns nothing. */
MS_API enum ms_status
ms_validate_answer(const struct ms_maze *maze, const struct ms_solve_options *solve_options,
                   const struct ms_answer_options *answer_options, const char *text, size_t size,
                   struct ms_route_validation *validation, struct ms_error *error);

/** Like ms_validate_answer() with the default answer options, for the whole content of `fd`. */
MS_API enum ms_status ms_judge_route_with(const struct ms_maze *maze,
                                          const struct ms_solve_options *options, int fd,
                                          struct ms_route_validation *validation,
                                          struct ms_error *error);

/** Frees the memory that `validation` owns, but not `validation` itself. */
MS_API void ms_route_validation_free(struct ms_route_validation *validation);

/** Reads a stream of answers, in memory that does not grow with their number. */
struct ms_answer_reader;

/** The text of one answer in a stream. It is valid until the next call on the reader. */
struct ms_answer_source {
    const char *text;
    size_t size;
    uint64_t line; /**< the 1-based line number of the answer's first line */
};

/** Reads UTF-8, or UTF-16 with a byte order mark, from `fd`, and never closes it. */
MS_API enum ms_status ms_answer_reader_open(int fd, struct ms_answer_reader **reader,
                                            struct ms_error *error);

/** Reads the next line, or returns MS_END after the last. With `is_only_answer`, it reads all the
 * remaining text, which may be empty, unless that begins with a JSON object on one line. */
MS_API enum ms_status ms_answer_reader_next(struct ms_answer_reader *reader, bool is_only_answer,
                                            struct ms_answer_source *answer,
                                            struct ms_error *error);

/** Frees `reader`, which may be NULL. */
MS_API void ms_answer_reader_close(struct ms_answer_reader *reader);

#endif
