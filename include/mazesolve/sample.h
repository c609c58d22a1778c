/** Writing mazes in the format of a sample file. */
#ifndef MAZESOLVE_SAMPLE_H
#define MAZESOLVE_SAMPLE_H

#include "read.h"

#define MS_MAX_SAMPLE_SIZE (1 << 26) /**< in bytes */

/** How a sample is written: its dialect, symbols, separator, outer wall, size and position lines,
 *  line endings, and its way of giving the endpoints. Several threads may use one concurrently. */
struct ms_sample_format;

/** What a sample format requires of a maze. */
struct ms_sample_info {
    const char *dialect;
    enum ms_wall_kind walls;
    int32_t rows, cols; /**< the dimensions of the sample maze */
    bool is_binary;
    bool has_outer_wall;
    /** The sample states one side length, or does not show whether rows or columns come first. */
    bool requires_square;
    bool has_micromouse_endpoints; /**< the start is bottom left; the goal is the center */
};

/** Reads the format of the single maze in `fd`, which is not closed. Fails with MS_BAD_INPUT, and
 * the reason, if the format cannot be reproduced. `options` may be NULL; only its `dialect`,
 * `wall`, `open` and `separator` apply, and those strings must outlive the format. */
MS_API enum ms_status ms_sample_format_read(int fd, const struct ms_read_options *options,
                                            struct ms_sample_format **format,
                                            struct ms_error *error);

/** Like ms_sample_format_read(), from the `size` bytes at `data`, which are copied. */
MS_API enum ms_status ms_sample_format_read_memory(const void *data, size_t size,
                                                   const struct ms_read_options *options,
                                                   struct ms_sample_format **format,
                                                   struct ms_error *error);

MS_API void ms_sample_format_free(struct ms_sample_format *format);

MS_API const struct ms_sample_info *
ms_sample_format_get_info(const struct ms_sample_format *format);

enum ms_adapt_flag {
    /** Fail rather than move an endpoint, drop a goal or open a wall. */
    MS_ADAPT_KEEP_ENDPOINTS = 1,
    /** Fail unless mazesolve parses the written maze back to the same walls and endpoints. Without
     *  it, a tiny maze is accepted although its text would be ambiguous without the sample. */
    MS_ADAPT_READ_BACK = 2,
};

/** Makes a copy of `maze` that `format` can express, which the caller frees. It converts between
 *  tiles and thin walls, adds or removes the outer wall, pads to a square, and moves the endpoints
 *  to the corners or the gaps. `flags` is a set of ms_adapt_flag.
 *
 *  The copy has a route if and only if `maze` has one, although its length may differ. Its rows and
 *  columns are those of the written grid. Adapting the copy again changes nothing. Fails with
 *  MS_BAD_ARGUMENT, and the reason, if there is no such copy. */
MS_API enum ms_status ms_sample_format_adapt(const struct ms_sample_format *format,
                                             const struct ms_maze *maze, unsigned flags,
                                             struct ms_maze **adapted, struct ms_error *error);

/** Writes `maze`, which must come from ms_sample_format_adapt(), as the contents of one file. The
 *  caller releases *text with free(). It has *size bytes and then a NUL. */
MS_API enum ms_status ms_sample_format_write(const struct ms_sample_format *format,
                                             const struct ms_maze *maze, char **text, size_t *size,
                                             struct ms_error *error);

#endif
