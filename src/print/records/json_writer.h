/* A streaming writer of compact JSON Lines. It builds no tree and allocates no memory. */
#pragma once

#include "io/output.h"
#include "print/records/field.h"

/* Set `out`, and zero-initialize the rest. */
struct ms_json_writer {
    struct ms_output *out;
    unsigned depth;   /* the number of open objects and arrays */
    bool needs_comma; /* the innermost open container is not empty */
};

/* Begins a value that the caller writes directly to `out`. Here and below, `key` is the member's
 * name inside an object, and nullptr elsewhere. It must need no escaping. */
void ms_json_begin_value(struct ms_json_writer *writer, const char *key);

/* Opens an object and writes `fields` as its first members. */
void ms_json_begin_object(struct ms_json_writer *writer, const char *key,
                          const struct ms_record_field *fields);

/* Adds `fields` to the open object. */
void ms_json_write_fields(struct ms_json_writer *writer, const struct ms_record_field *fields);

/* Closing the outermost object also ends the line. */
void ms_json_end_object(struct ms_json_writer *writer);

/* Writes a complete object, at the top level or as an array element. */
void ms_json_write_object(struct ms_json_writer *writer, const struct ms_record_field *fields);

void ms_json_begin_array(struct ms_json_writer *writer, const char *key);
void ms_json_end_array(struct ms_json_writer *writer);

/* Writes the array [`first`, `second`]. */
void ms_json_write_pair(struct ms_json_writer *writer, const char *key, uint64_t first,
                        uint64_t second);
