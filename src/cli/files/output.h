/* The output destination of a command: standard output, a device, or a regular file. */
#pragma once

#include "core/messages.h"
#include "files/replacement.h"

struct output {
    int fd;
    const char *name;
    struct replacement *replacement; /* nullptr unless the output is a regular file */
};

/* `path` is nullptr or "-" for standard output. Refuses a file that the command reads. Prints an
 * error and returns false on failure. */
bool open_output(const char *path, struct output *output);

struct ms_sink get_output_sink(struct output *output);

/* A regular file is discarded unless `keep` is true. Prints an error and returns false on failure.
 */
bool close_output(struct output *output, bool keep);
