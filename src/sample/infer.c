/* Fills in a sample format from the parser's result for the sample. */
#include "parse/reader.h"
#include "sample/line_art.h"
#include "sample/number_fields.h"
#include "sample/tiles.h"
#include "sample/wall_masks.h"
#include "sample/write.h"

static const struct ms_grid_syntax *const syntaxes[] = {
    &ms_syntax_tiles, &ms_syntax_movingai,   &ms_syntax_array,   &ms_syntax_json,
    &ms_syntax_lines, &ms_syntax_underscore, &ms_syntax_hex,     &ms_syntax_num,
    &ms_syntax_maz,   &ms_syntax_pyamaze,    &ms_syntax_udacity, &ms_syntax_matrices,
};

typedef MS_ARRAY(struct ms_span) span_array;

/* Appends the lines of the sample to `lines`, and sets the line ending to that of the first. */
static enum ms_status split_lines(struct ms_sample_format *format, span_array *lines,
                                  struct ms_error *error) {
    struct ms_input input;
    ms_input_open_memory(&input, format->text, format->size);
    enum ms_status status;
    for (struct ms_line line; (status = ms_input_peek_line(&input, 0, &line, error)) == MS_OK;) {
        if (ms_skip_bom(&input, line)) continue;
        const char *text = format->text + ms_input_get_offset(&input);
        if (!lines->count && line.total_size > line.size)
            format->line_ending = (struct ms_span){text + line.size, line.total_size - line.size};
        if (!MS_PUSH(lines, (struct ms_span){text, line.size})) {
            status = ms_fail_out_of_memory(error);
            break;
        }
        ms_input_consume(&input, line.total_size, 1);
    }
    ms_input_close(&input);
    return status == MS_END ? MS_OK : status;
}

/* Returns whether `sample` has an outer wall. A border of wall tiles is not an outer wall if an
 * endpoint is in a corner. */
static bool has_outer_wall(const struct ms_parsed_sample *sample) {
    const struct ms_maze *maze = sample->maze;
    if (maze->has_thin_walls) return true;
    for (size_t i = 0; i < 2; i++)
        if (ms_count_sides(ms_get_border_sides(maze, ms_get_endpoint(maze, i))) > 1) return false;
    return sample->interpretation->parsed.border.is_wall;
}

static struct ms_endpoint_rule infer_endpoint_rule(const struct ms_sample_format *format,
                                                   const struct ms_parsed_sample *sample,
                                                   size_t index) {
    const struct ms_maze *maze = sample->maze;
    const ms_sides sides = ms_get_border_sides(maze, ms_get_endpoint(maze, index));
    struct ms_endpoint_rule rule = {index == MS_START_INDEX ? sample->interpretation->start_source
                                                            : sample->interpretation->goal_source};
    const bool is_reversed = sample->result->default_endpoints == MS_DEFAULT_CORNERS_REVERSED,
               is_in_wall = format->info.has_outer_wall && !maze->has_thin_walls;
    if (format->info.has_micromouse_endpoints || rule.source == MS_ENDPOINT_MICROMOUSE_RULES) {
        rule.placement = index == MS_START_INDEX ? MS_PLACEMENT_BOTTOM_LEFT : MS_PLACEMENT_CENTER;
    } else if (rule.source == MS_ENDPOINT_CORNERS) {
        rule.placement = (index == MS_START_INDEX) != is_reversed ? MS_PLACEMENT_TOP_LEFT
                                                                  : MS_PLACEMENT_BOTTOM_RIGHT;
    } else if (sides && (is_in_wall || rule.source == MS_ENDPOINT_BORDER_GAP)) {
        rule.placement = MS_PLACEMENT_SIDE;
        rule.side = ms_get_first_side(sides);
    }
    return rule;
}

static enum ms_status infer_endpoints(struct ms_sample_format *format,
                                      const struct ms_parsed_sample *sample,
                                      struct ms_error *error) {
    const struct ms_maze *maze = sample->maze;
    const struct ms_interpretation *interpretation = sample->interpretation;
    const bool uses_micromouse_rules =
        interpretation->start_source == MS_ENDPOINT_MICROMOUSE_RULES ||
        interpretation->goal_source == MS_ENDPOINT_MICROMOUSE_RULES;
    format->info.has_outer_wall = has_outer_wall(sample);
    format->info.has_micromouse_endpoints = maze->has_thin_walls &&
                                            ms_has_micromouse_endpoints(maze) &&
                                            (uses_micromouse_rules || maze->goal_count > 1);
    format->allows_several_goals = maze->goal_count > 1;
    /* If the micromouse rules were inferred from the size and not from the dialect, every maze must
     * have the sample's size. */
    format->requires_sample_size =
        uses_micromouse_rules && sample->result->default_endpoints != MS_DEFAULT_MICROMOUSE;
    for (size_t i = 0; i < 2; i++) {
        format->endpoints[i] = infer_endpoint_rule(format, sample, i);
        const enum ms_endpoint_source source = format->endpoints[i].source;
        if (source == MS_ENDPOINT_DRAWN_ROUTE || source == MS_ENDPOINT_GOAL_LIST)
            return ms_fail_inimitable(error, sample->result->line, "%s",
                                      source == MS_ENDPOINT_GOAL_LIST
                                          ? "it has a list of several goals"
                                          : "only a drawn route shows its endpoints");
    }
    return MS_OK;
}

static enum ms_status infer_format(void *context, const struct ms_block *block,
                                   struct ms_error *error) {
    struct ms_sample_format *format = context;
    const struct ms_maze *maze = block->interpretation.parsed.maze;
    format->info = (struct ms_sample_info){maze->source.dialect, ms_maze_get_wall_kind(maze),
                                           maze->rows, maze->cols};
    for (size_t i = 0; i < MS_COUNT(syntaxes); i++)
        if (strcmp(syntaxes[i]->dialect, maze->source.dialect) == 0) format->syntax = syntaxes[i];
    if (!format->syntax)
        return ms_fail_inimitable(error, 0, "its dialect is %s", maze->source.dialect);
    if (block->result.line && memchr(format->text, '\0', format->size))
        return ms_fail_inimitable(error, 0, "it is in UTF-16; save it as UTF-8");
    if (block->interpretation.metadata.is_solved)
        return ms_fail_inimitable(error, 0, "it is a solution rather than a maze");
    MS_AUTO_FREE span_array lines = {};
    MS_TRY(split_lines(format, &lines, error));
    const struct ms_parsed_sample sample = {&block->result, &block->interpretation, maze,
                                            lines.items, lines.count};
    MS_TRY(infer_endpoints(format, &sample, error));
    MS_TRY(format->syntax->infer(format, &sample, error));
    MS_TRY(ms_infer_number_fields(format, &sample, error));
    /* An endpoint on a wall is written as floor. */
    if (!ms_maze_is_open(maze, maze->start) || !ms_maze_is_open(maze, maze->goals[0])) return MS_OK;
    const char *reason;
    struct ms_error parse_error;
    if (ms_check_read_back(format, maze, &reason, &parse_error) != MS_OK)
        return ms_fail_out_of_memory(error);
    return reason ? ms_fail_inimitable(error, 0, "a copy of its own maze does not read back: %s",
                                       reason)
                  : MS_OK;
}

enum ms_status ms_sample_format_read_memory(const void *data, size_t size,
                                            const struct ms_read_options *options,
                                            struct ms_sample_format **format,
                                            struct ms_error *error) {
    if (size > MS_MAX_SAMPLE_SIZE)
        return ms_fail(error, MS_OVER_LIMIT, "the sample exceeds the limit of %d bytes",
                       MS_MAX_SAMPLE_SIZE);
    struct ms_sample_format *created = ms_alloc(sizeof *created + size + MS_TEXT_PADDING);
    if (!created) return ms_fail_out_of_memory(error);
    if (size) memcpy(created->text, data, size);
    created->size = size;
    created->line_ending = ms_make_span("\n");
    if (options)
        created->options = (struct ms_read_options){.dialect = options->dialect,
                                                    .wall = options->wall,
                                                    .open = options->open,
                                                    .separator = options->separator};
    const enum ms_status status =
        ms_inspect_only_maze(created->text, size, &created->options, infer_format, created, error);
    if (status == MS_OK)
        *format = created;
    else
        ms_free(created);
    return status;
}

enum ms_status ms_sample_format_read(int fd, const struct ms_read_options *options,
                                     struct ms_sample_format **format, struct ms_error *error) {
    if (fd < 0) return ms_fail(error, MS_BAD_ARGUMENT, "invalid file descriptor %d", fd);
    struct ms_input input;
    ms_input_open_fd(&input, fd);
    enum ms_status status = ms_input_read_all(&input, MS_MAX_SAMPLE_SIZE, error);
    if (status == MS_OK)
        status = ms_sample_format_read_memory(
            ms_input_get_text(&input), ms_input_get_buffered_size(&input), options, format, error);
    ms_input_close(&input);
    return status;
}

void ms_sample_format_free(struct ms_sample_format *format) {
    ms_free(format);
}

const struct ms_sample_info *ms_sample_format_get_info(const struct ms_sample_format *format) {
    return &format->info;
}
