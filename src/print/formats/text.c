/* Plain text: a maze in # characters, or its statistics as "label: value" lines. */
#include "print/records/records.h"
#include "print/text/grid_text.h"

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    MS_TRY(ms_check_endpoint_markers(printer, maze, error));
    ms_print_record_separator(printer);
    /* Without an outer wall, the parser could mistake spaces at the edge for a margin. */
    const struct ms_cell_chars chars = {.clear = '#', .set = ms_is_enclosed(maze) ? ' ' : '.'};
    if (ms_print_maze_grid(&printer->out, maze, nullptr, chars, 'S', 'E')) return MS_OK;
    return ms_fail_out_of_memory(error);
}

static void print_positions(struct ms_output *out, const char *label,
                            const struct ms_pos *positions, size_t count) {
    ms_write_formatted(out, "%-10s%s", label, count ? "" : " not given");
    for (size_t i = 0; i < count; i++)
        ms_write_formatted(out, " %d,%d", positions[i].row, positions[i].col);
    ms_write_char(out, '\n');
}

static void print_legend(struct ms_output *out, const struct ms_symbol_grid *source) {
    const char *prefix = "legend:    ";
    for (enum ms_role role = MS_WALL; role <= MS_GOAL; role++) {
        for (size_t i = 0; i < source->symbol_count; i++) {
            char text[MS_SYMBOL_TEXT_SIZE];
            if (source->legend[i].role != role) continue;
            ms_symbol_to_text(source->legend[i].symbol, text);
            ms_write_formatted(out, "%s'", prefix);
            ms_write_sanitized_text(out, text);
            ms_write_formatted(out, "' %s", ms_get_role_name(role));
            prefix = ", ";
        }
    }
    ms_write_char(out, '\n');
}

/* Prints a line for each field. The label is its name, with spaces for underscores. */
static void print_fields(struct ms_output *out, const struct ms_record_field *fields) {
    constexpr int LABEL_WIDTH = 9;
    for (const struct ms_record_field *field = fields; field->name; field++) {
        char buffer[MS_NUMBER_TEXT_SIZE];
        for (const char *c = field->name; *c; c++)
            ms_write_char(out, (char)(*c == '_' ? ' ' : *c));
        ms_write_formatted(out, ": %*s%s\n", LABEL_WIDTH - (int)strlen(field->name), "",
                           ms_format_field(field, buffer));
    }
}

static enum ms_status print_maze_stats(struct ms_printer *printer, struct ms_maze_id maze_id,
                                       const struct ms_maze *maze,
                                       const struct ms_maze_stats *stats, struct ms_error *) {
    struct ms_output *out = &printer->out;
    ms_print_record_separator(printer);
    if (printer->options.show_names) {
        ms_write_text(out, "file:      ");
        ms_write_sanitized_text(out, maze_id.name);
        ms_write_char(out, '\n');
    }
    if (stats->dialect) ms_write_formatted(out, "dialect:   %s\n", stats->dialect);
    ms_write_formatted(out, "size:      %dx%d%s\n", maze->rows, maze->cols,
                       maze->has_thin_walls ? " cells, with thin walls" : "");
    if (maze->source.symbol_grid) print_legend(out, maze->source.symbol_grid);
    print_positions(out, "start:", &maze->start, stats->has_endpoints);
    print_positions(out, "goal:", maze->goals, stats->has_endpoints ? maze->goal_count : 0);
    if (stats->has_endpoints && stats->start_source)
        ms_write_formatted(out, "start by:  %s\ngoal by:   %s\n", stats->start_source,
                           stats->goal_source);
    static const char *const names[] = {"open",      "regions", "loops", "dead_ends",
                                        "junctions", "perfect", nullptr};
    print_fields(
        out, ms_select_fields(ms_list_maze_stats_fields(maze_id, maze, stats).items, names).items);
    if (stats->shortest != MS_NO_COUNT)
        ms_write_formatted(out, "shortest:  %ld\n", stats->shortest);
    else if (stats->has_endpoints)
        ms_write_text(out, "shortest:  no route\n");
    return MS_OK;
}

const struct ms_format ms_format_text = {
    .info = {"text", "# for wall, a space for floor, S and E for the ends", "txt"},
    .print_maze = print_maze,
    .print_maze_stats = print_maze_stats,
};
