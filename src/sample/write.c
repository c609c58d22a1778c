#include "sample/write.h"

#include "parse/reader.h"
#include "sample/syntax.h"
#include <errno.h>
#include <stdlib.h>

static int32_t get_field_value(const struct ms_sample_format *format, const struct ms_maze *maze,
                               const struct ms_number_field *field) {
    if (field->kind == MS_DECLARES_SIZE)
        return ms_convert_length(field->is_col ? maze->open.cols : maze->open.rows,
                                 format->size_unit);
    const struct ms_pos pos = ms_get_endpoint(maze, field->kind == MS_DECLARES_GOAL);
    return (field->is_col ? pos.col : pos.row) + format->position_base;
}

/* Writes the header or the trailer, with the values of `maze` in the fields of `text`. */
static void write_template(struct ms_output *out, const struct ms_sample_format *format,
                           const struct ms_maze *maze, struct ms_span text) {
    const char *cursor = text.text, *end = ms_get_span_end(text);
    for (size_t i = 0; i < format->field_count; i++) {
        const struct ms_number_field *field = &format->fields[i];
        if (field->text.text < cursor || field->text.text >= end) continue;
        ms_write_span(out, ms_make_span_between(cursor, field->text.text));
        ms_write_unsigned(out, (uint64_t)get_field_value(format, maze, field));
        cursor = ms_get_span_end(field->text);
    }
    ms_write_span(out, ms_make_span_between(cursor, end));
}

void ms_write_like_sample(struct ms_output *out, const struct ms_sample_format *format,
                          const struct ms_maze *maze) {
    write_template(out, format, maze, format->header);
    format->syntax->write(out, format, maze);
    write_template(out, format, maze, format->trailer);
}

void ms_write_maze_separator(struct ms_output *out, const struct ms_sample_format *format) {
    const struct ms_span trailer = format->trailer;
    if (!trailer.size || !ms_is_byte_in_set(trailer.text[trailer.size - 1], "\r\n"))
        ms_write_span(out, format->line_ending);
    ms_write_span(out, format->line_ending);
}

struct text_buffer {
    char *text; /* from malloc() */
    size_t size, capacity;
};

static int append_text(void *context, const void *data, size_t size) {
    struct text_buffer *buffer = context;
    if (buffer->capacity - buffer->size < size) {
        const size_t capacity = 2 * buffer->size + size;
        char *text = realloc(buffer->text, capacity);
        if (!text) return ENOMEM;
        buffer->text = text;
        buffer->capacity = capacity;
    }
    memcpy(buffer->text + buffer->size, data, size);
    buffer->size += size;
    return 0;
}

enum ms_status ms_sample_format_write(const struct ms_sample_format *format,
                                      const struct ms_maze *maze, char **text, size_t *size,
                                      struct ms_error *error) {
    if (ms_maze_get_wall_kind(maze) != format->info.walls)
        return ms_fail_inexpressible(error, "it has another kind of wall; adapt it first");
    struct text_buffer buffer = {};
    struct ms_output out;
    MS_TRY(ms_output_open(&out, (struct ms_sink){append_text, &buffer}, error));
    ms_write_like_sample(&out, format, maze);
    ms_write_char(&out, '\0');
    if (ms_output_close(&out, error) != MS_OK) {
        free(buffer.text);
        return ms_fail_out_of_memory(error);
    }
    *text = buffer.text;
    *size = buffer.size - 1;
    return MS_OK;
}

struct comparison {
    const struct ms_sample_format *format;
    const struct ms_maze *expected;
    const char *difference;
};

static enum ms_status compare_block(void *context, const struct ms_block *block,
                                    struct ms_error *) {
    struct comparison *comparison = context;
    const struct ms_sample_format *format = comparison->format;
    const struct ms_interpretation *interpretation = &block->interpretation;
    const struct ms_maze *maze = interpretation->parsed.maze, *expected = comparison->expected;
    if (strcmp(maze->source.dialect, format->info.dialect) != 0)
        comparison->difference = "it has another dialect";
    else if (!ms_maze_has_same_walls(maze, expected))
        comparison->difference = "it has other walls";
    else if (!ms_pos_equals(maze->start, expected->start) ||
             maze->goal_count != expected->goal_count ||
             memcmp(maze->goals, expected->goals, maze->goal_count * sizeof *maze->goals) != 0)
        comparison->difference = "it has other endpoints";
    else if (interpretation->start_source != format->endpoints[MS_START_INDEX].source ||
             interpretation->goal_source != format->endpoints[MS_GOAL_INDEX].source)
        comparison->difference = "it gives its endpoints in another way";
    return MS_OK;
}

enum ms_status ms_check_read_back(const struct ms_sample_format *format, const struct ms_maze *maze,
                                  const char **reason, struct ms_error *parse_error) {
    char *text;
    size_t size;
    MS_TRY(ms_sample_format_write(format, maze, &text, &size, parse_error));
    struct comparison comparison = {format, maze};
    const enum ms_status status =
        ms_inspect_only_maze(text, size, &format->options, compare_block, &comparison, parse_error);
    free(text);
    *reason = status == MS_OK ? comparison.difference : parse_error->text;
    return status == MS_NO_MEMORY ? status : MS_OK;
}
