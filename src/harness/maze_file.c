#include "harness/maze_file.h"

#include "maze/maze.h"
#include "sample/format.h"
#include <errno.h>
#include <mazesolve/print.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int append_to_file(void *context, const void *data, size_t size) {
    struct ms_maze_file *file = context;
    char *text = ms_realloc(file->text, file->size + size + 1);
    if (!text) return ENOMEM;
    *(char *)mempcpy(text + file->size, data, size) = '\0';
    file->text = text;
    file->size += size;
    return 0;
}

static enum ms_status write_in_default_format(struct ms_maze_file *file, struct ms_error *error) {
    const struct ms_format_info *format;
    struct ms_printer *printer;
    MS_TRY(ms_format_find(MS_PRINT_MAZES, file->maze->has_thin_walls ? "lines" : "text", &format,
                          error));
    MS_TRY(
        ms_printer_open(format, (struct ms_sink){append_to_file, file}, nullptr, &printer, error));
    const enum ms_status status = ms_print_maze(printer, file->maze, error);
    const bool is_flushed = ms_printer_close(printer, &(struct ms_error){}) == MS_OK;
    return is_flushed ? status : ms_fail_out_of_memory(error);
}

/* Replaces the adapted maze with the one parsed from the file, which also has the file's symbols. A
 * drawing in an answer is compared with those. A maze too small to parse keeps only its walls. */
static enum ms_status attach_source_symbols(const struct ms_sample_format *format,
                                            struct ms_maze_file *file, struct ms_error *error) {
    const struct ms_maze *maze = file->adapted;
    struct ms_read_options options = format->options;
    options.dialect = format->info.dialect;
    options.start = &maze->start;
    options.goals = maze->goals;
    options.goal_count = maze->goal_count;
    char wall[MS_SYMBOL_TEXT_SIZE];
    if (!maze->has_thin_walls && !options.wall && !options.open) {
        snprintf(wall, sizeof wall, "%.*s", (int)format->tiles.wall.size, format->tiles.wall.text);
        options.wall = wall;
    }
    struct ms_maze *parsed;
    const enum ms_status status = ms_read(file->text, file->size, &options, &parsed, error);
    if (status != MS_OK) return status == MS_NO_MEMORY ? status : MS_OK;
    const bool is_same = ms_maze_has_same_walls(maze, parsed);
    ms_maze_free(is_same ? file->adapted : parsed);
    if (is_same) file->maze = file->adapted = parsed;
    return MS_OK;
}

enum ms_status ms_write_maze_file(const struct ms_maze *maze, const struct ms_sample_format *format,
                                  struct ms_maze_file *file, struct ms_error *error) {
    if (maze->weights.items)
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "the maze has weights, which the file for {maze} cannot store");
    file->maze = maze;
    if (!format) return write_in_default_format(file, error);
    MS_TRY(ms_sample_format_adapt(format, maze, MS_ADAPT_KEEP_ENDPOINTS, &file->adapted, error));
    file->maze = file->adapted;
    if (file->maze->has_thin_walls != maze->has_thin_walls)
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "only one of the maze and the sample has thin walls; convert the maze to the sample's format first");
    char *text;
    size_t size;
    MS_TRY(ms_sample_format_write(format, file->maze, &text, &size, error));
    const int error_code = append_to_file(file, text, size);
    free(text);
    return error_code ? ms_fail_out_of_memory(error) : attach_source_symbols(format, file, error);
}

void ms_maze_file_free(struct ms_maze_file *file) {
    ms_maze_free(file->adapted);
    ms_free(file->text);
}
