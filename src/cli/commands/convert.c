/* `mazesolve convert`: writes each maze in another format. */
#include "core/name_lists.h"
#include "files/inputs.h"
#include "files/sample.h"
#include "options/output_format.h"

static enum exit_code write_maze(void *context, struct ms_maze_id id, struct ms_maze *maze,
                                 bool *should_stop) {
    struct writer *writer = context;
    struct ms_error error;
    const enum exit_code code =
        check_printed(writer, ms_print_maze(writer->printer, maze, &error), id.name, &error);
    *should_stop = writer->has_failed;
    return code;
}

static enum exit_code run_convert(struct settings *settings) {
    const struct ms_format_info *format = choose_format(settings);
    struct ms_sample_format *like;
    if (!format || !load_sample_format(settings, &like)) return EXIT_ERROR;
    struct ms_print_options options = get_print_options(settings);
    options.like = like;
    struct writer writer;
    const struct maze_visitor visitor = {write_maze, &writer, &writer};
    const enum exit_code code =
        open_maze_writer(settings->output, format, &options, &writer)
            ? close_writer(&writer, visit_mazes(settings, settings->operands, &visitor))
            : EXIT_ERROR;
    ms_sample_format_free(like);
    return code;
}

static void print_name_lists(void) {
    print_format_list(MS_PRINT_MAZES);
    print_dialect_list();
}

const struct command convert_command = {
    .id = CONVERT,
    .name = "convert",
    .usage = "convert [OPTIONS] [FILE...]",
    .summary = "Write each maze in another format.",
    .examples = "  mazesolve convert scan.png\n"
                "  mazesolve convert contest.maz -o contest.num\n"
                "  mazesolve convert maze.txt --format=unicode\n"
                "  mazesolve convert maze.txt --like=sample.txt\n",
    .record_kind = MS_PRINT_MAZES,
    .reads_files = true,
    .print_name_lists = print_name_lists,
    .run = run_convert,
};
