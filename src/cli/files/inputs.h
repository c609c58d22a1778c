/* Iterates over the mazes in the input files. */
#pragma once

#include "files/writer.h"
#include "options/settings.h"

struct maze_visitor {
    /* Sets *should_stop to end the iteration. */
    enum exit_code (*visit)(void *context, struct ms_maze_id id, struct ms_maze *maze,
                            bool *should_stop);
    void *context;
    struct writer *writer; /* flushed before a blocking read or a message; may be nullptr */
    bool takes_ownership;  /* `visit` frees each maze; such a visitor has no `writer` */
    bool needs_drawing;    /* each maze keeps its source text or image */
    bool are_endpoints_optional;
    bool needs_debug_image;
};

/* Reads standard input if `paths` is empty. Reports each bad maze, and continues. */
enum exit_code visit_mazes(const struct settings *settings, string_list paths,
                           const struct maze_visitor *visitor);

/* Returns the only maze in the file, which the caller frees. Uses only the flags of `visitor`. */
struct ms_maze *read_single_maze(const struct settings *settings, const char *path,
                                 struct maze_visitor visitor);

/* Returns a descriptor for `path`, which may be "-", or -1 after an error message. */
int open_input(const char *path);
void close_input(int fd);
