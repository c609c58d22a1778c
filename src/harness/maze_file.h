/* The maze file that a program which prints a route is given. */
#pragma once

#include <mazesolve/program.h>

struct ms_maze_file {
    const struct ms_maze *maze; /* with the rows and columns of `text` */
    struct ms_maze *adapted;    /* owns `maze` if that is a copy; otherwise nullptr */
    char *text;                 /* has `size` bytes and then a NUL; from ms_alloc() */
    size_t size;
};

/* Writes `maze` in `format`, or if that is nullptr in the format `text`, or `lines` for thin walls.
 * A route in `file->maze` has the same moves in `maze`; if that is impossible, it fails with
 * MS_BAD_ARGUMENT. The caller frees the zero-initialized `file`, even on failure. */
enum ms_status ms_write_maze_file(const struct ms_maze *maze, const struct ms_sample_format *format,
                                  struct ms_maze_file *file, struct ms_error *error);

void ms_maze_file_free(struct ms_maze_file *file);
