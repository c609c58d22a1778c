/** Reading mazes from files, pipes and memory. */
#ifndef MAZESOLVE_READ_H
#define MAZESOLVE_READ_H

#include "maze.h"

enum ms_split {
    MS_SPLIT_AUTO,
    MS_SPLIT_BLANK, /**< every empty line ends a maze */
    MS_SPLIT_NONE,  /**< empty lines are skipped */
};

struct ms_dialect_info {
    const char *name, *summary;
};

/** Returns the input format at `index`, or NULL if `index` is out of range. */
MS_API const struct ms_dialect_info *ms_dialect_at(size_t index);

/** A position in an image, from its top left corner, after any EXIF rotation. */
struct ms_pixel {
    int32_t x, y;
};

/** Declares `symbols` to be floor, with `cost` as the cost of entering such a cell. */
struct ms_symbol_cost {
    const char *symbols; /**< in the syntax of ms_read_options.wall */
    double cost;
};

/** Zero-initialize for the defaults. All pointers must remain valid until the reader is closed. */
struct ms_read_options {
    const char *dialect;     /**< NULL to detect the format */
    const char *file_name;   /**< the file name in suggested commands; may be NULL */
    const char *wall, *open; /**< symbols: characters, or comma-separated values */
    enum ms_split split;
    const struct ms_pos *start; /**< overrides the parsed start; negative coordinates count from the
                                   bottom or right */
    const struct ms_pos *goals; /**< overrides the parsed goals; coordinates as in `start` */
    size_t goal_count;
    bool endpoints_optional; /**< accept a maze without endpoints, which then are arbitrary */
    bool discard_drawing; /**< discard the source text to save memory; output uses `#` and spaces */

    /** Called with `context` before a read that may block, so that the caller can flush its output.
     */
    void (*before_wait)(void *context);
    void *context;

    /** The separator between the symbols of a row: one character, "space", "tab" or "none". NULL to
     * detect it. */
    const char *separator;

    /** The endpoints in an image, instead of `start` and `goals`. Each moves to the nearest floor.
     */
    const struct ms_pixel *from, *to;
    /** Replaces the source image with one that shows the detected walls, outline and endpoints, for
     * ms_print_maze_stats(). */
    bool keep_debug_image;

    /** If true, each number is the cost of entering its cell. Zero, negative and infinite values
     * denote walls. */
    bool weights;
    const struct ms_symbol_cost *symbol_costs; /**< the last entry for a symbol takes precedence */
    size_t symbol_cost_count;

    /** The symbols that mark the endpoints, instead of `start` and `goals`: one character or one
     * integer each, or NULL. */
    const char *start_symbol, *goal_symbol;
    /** If true, a closed maze of any size with thin walls and no stated endpoints has its start at
     * the bottom left and its goal at the center, as in the mms simulator. */
    bool uses_micromouse_rules;
};

struct ms_reader;

/** Reads from the current offset of `fd`, and never closes it or changes its flags. `options` may
 * be NULL. */
MS_API enum ms_status ms_reader_open(int fd, const struct ms_read_options *options,
                                     struct ms_reader **reader, struct ms_error *error);

/** `data` must outlive the reader. */
MS_API enum ms_status ms_reader_open_memory(const void *data, size_t size,
                                            const struct ms_read_options *options,
                                            struct ms_reader **reader, struct ms_error *error);

/** Reads the next maze, which the caller frees, or returns MS_END. After MS_BAD_INPUT the next call
 * continues with the following maze; after any other failure it returns MS_END. */
MS_API enum ms_status ms_reader_next(struct ms_reader *reader, struct ms_maze **maze,
                                     struct ms_error *error);

/** Like ms_reader_next(), but the reader owns *maze, which is valid until the next call. This lets
 * a thread prefetch a file of many small mazes. Do not mix the two functions on one reader. */
MS_API enum ms_status ms_reader_lend(struct ms_reader *reader, struct ms_maze **maze,
                                     struct ms_error *error);

MS_API void ms_reader_close(struct ms_reader *reader);

/** Returns the assumptions that parsing made beyond the documented conventions, such as which
 * symbol is the start, or NULL. Show them to the user. */
MS_API const char *ms_maze_assumptions(const struct ms_maze *maze);

/** Parses the first maze in the `size` bytes at `data`. The caller frees *maze. */
MS_API enum ms_status ms_read(const void *data, size_t size, const struct ms_read_options *options,
                              struct ms_maze **maze, struct ms_error *error);

#endif
