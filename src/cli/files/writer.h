/* Connects a library printer to one output, or to a numbered file for each maze. */
#pragma once

#include "files/output.h"

/* The state of an output path with a number placeholder, such as maze-%d.svg. */
struct numbered_files {
    const char *pattern; /* nullptr if the output is a single file */
    uint64_t maze_count;
    char path[4096]; /* the path of the current file */
};

struct writer {
    struct numbered_files files;
    const struct ms_format_info *format;
    struct ms_print_options options;
    struct output output;
    struct ms_printer *printer;
    bool has_records;   /* a record was printed to the current output */
    bool has_rejection; /* the format could not represent a maze */
    bool has_failed;    /* a fatal error occurred; the current output is discarded */
};

/* `options` may be nullptr. */
bool open_writer(const char *path, const struct ms_format_info *format,
                 const struct ms_print_options *options, struct writer *writer);

/* Like open_writer(), but a `path` with %d selects a numbered file for each maze. Call begin_maze()
 * before printing each maze. */
bool open_maze_writer(const char *path, const struct ms_format_info *format,
                      const struct ms_print_options *options, struct writer *writer);
bool begin_maze(struct writer *writer);

/* Reports `error` if `status`, the result of printing a record, is not MS_OK. `source` is the name
 * of the record's input file, or nullptr. */
enum exit_code check_printed(struct writer *writer, enum ms_status status, const char *source,
                             const struct ms_error *error);

/* `writer` may be nullptr. A failure is reported by the next call that prints. */
void flush_writer(struct writer *writer);

/* Returns `code`, or a more severe one. After an error, an output with no records is discarded. */
enum exit_code close_writer(struct writer *writer, enum exit_code code);
