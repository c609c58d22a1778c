/* `mazesolve info`: prints how each maze was parsed, and its statistics. */
#include "core/name_lists.h"
#include "files/inputs.h"
#include "options/output_format.h"

static enum exit_code print_maze_stats(void *context, struct ms_maze_id id, struct ms_maze *maze,
                                       bool *should_stop) {
    struct writer *writer = context;
    struct ms_maze_stats stats;
    struct ms_error error;
    enum ms_status status = ms_compute_maze_stats(maze, &stats, &error);
    if (status == MS_OK) status = ms_print_maze_stats(writer->printer, id, maze, &stats, &error);
    *should_stop = check_printed(writer, status, id.name, &error) != EXIT_OK;
    return *should_stop ? EXIT_ERROR : EXIT_OK;
}

static enum exit_code run_info(struct settings *settings) {
    const struct ms_format_info *format = choose_format(settings);
    const struct ms_print_options options = get_print_options(settings);
    struct writer writer;
    if (!format || !open_maze_writer(settings->output, format, &options, &writer))
        return EXIT_ERROR;
    const struct maze_visitor visitor = {print_maze_stats,
                                         &writer,
                                         &writer,
                                         .needs_drawing = true,
                                         .are_endpoints_optional = true,
                                         .needs_debug_image = format->is_graphical};
    return close_writer(&writer, visit_mazes(settings, settings->operands, &visitor));
}

const struct command info_command = {
    .id = INFO,
    .name = "info",
    .usage = "info [OPTIONS] [FILE...]",
    .summary = "Show how each maze was parsed, and its statistics.",
    .examples =
        "  mazesolve info maze.txt\n"
        "  mazesolve generate loopy --count=100 | mazesolve info --format=json | jq .loops\n",
    .record_kind = MS_PRINT_MAZE_STATS,
    .reads_files = true,
    .print_name_lists = print_dialect_list,
    .run = run_info,
};
