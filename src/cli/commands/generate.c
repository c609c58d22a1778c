/* `mazesolve generate`: writes seeded mazes of one class. */
#include "core/name_lists.h"
#include "files/sample.h"
#include "files/writer.h"
#include "options/output_format.h"
#include "options/recipes.h"
#include <stdlib.h>
#include <strings.h>

static bool write_maze(struct writer *writer, const struct ms_maze *maze) {
    struct ms_error error;
    writer->has_failed |=
        !begin_maze(writer) || check_printed(writer, ms_print_maze(writer->printer, maze, &error),
                                             nullptr, &error) != EXIT_OK;
    return !writer->has_failed;
}

/* Writes `maze`, after adapting it to the sample if there is one. The printer itself never moves an
 * endpoint, so it rejects those that the options fix and the sample cannot express. */
static bool adapt_and_write_maze(const struct settings *settings, struct writer *writer,
                                 const struct ms_maze *maze) {
    const bool has_fixed_endpoints =
        settings->start || settings->goals.count || settings->length.is_given;
    if (!writer->options.like || has_fixed_endpoints) return write_maze(writer, maze);
    struct ms_maze *adapted;
    struct ms_error error;
    if (!check_status(ms_sample_format_adapt(writer->options.like, maze, MS_ADAPT_READ_BACK,
                                             &adapted, &error),
                      &error))
        return false;
    const bool is_written = write_maze(writer, adapted);
    ms_maze_free(adapted);
    return is_written;
}

/* `iterator` is nullptr if there is no filter. Otherwise --skip and --count apply to the mazes that
 * pass it. */
static enum exit_code write_mazes(const struct settings *settings, const struct ms_recipe *recipe,
                                  struct ms_maze_iterator *iterator, struct writer *writer) {
    const uint64_t last_index = settings->skip + get_count(settings, 1);
    for (uint64_t i = iterator ? 1 : settings->skip + 1; i <= last_index; i++) {
        struct ms_maze *maze;
        struct ms_error error;
        if (!check_status(iterator ? ms_maze_iterator_next(iterator, &maze, &error)
                                   : ms_generate(recipe, i, &maze, &error),
                          &error))
            return EXIT_ERROR;
        const bool is_done = i <= settings->skip || adapt_and_write_maze(settings, writer, maze);
        ms_maze_free(maze);
        if (!is_done) return EXIT_ERROR;
    }
    return EXIT_OK;
}

static enum exit_code generate_from_recipe(const struct settings *settings,
                                           const struct ms_recipe *recipe,
                                           const struct ms_format_info *format,
                                           const struct ms_sample_format *like) {
    struct ms_print_options options = get_print_options(settings);
    options.like = like;
    const struct length_range length = settings->length;
    const struct ms_filter filter = {length.min, length.is_given ? length.max : -1,
                                     settings->is_unique};
    struct ms_maze_iterator *iterator = nullptr;
    struct writer writer;
    struct ms_error error;
    if ((length.is_given || settings->is_unique) &&
        !check_status(ms_maze_iterator_open(recipe, filter, &iterator, &error), &error))
        return EXIT_ERROR;
    const enum exit_code code =
        open_maze_writer(settings->output, format, &options, &writer)
            ? close_writer(&writer, write_mazes(settings, recipe, iterator, &writer))
            : EXIT_ERROR;
    ms_maze_iterator_close(iterator);
    return code;
}

/*
 * Converts `pos` from a grid without an outer wall to a grid with one. Leaves `pos` unchanged if it
 * exceeds the maximum maze size.
 */
static void skip_outer_wall(struct ms_pos *pos) {
    if (pos->row > -MS_MAX_SIDE && pos->row < MS_MAX_SIDE) pos->row += pos->row < 0 ? -1 : 1;
    if (pos->col > -MS_MAX_SIDE && pos->col < MS_MAX_SIDE) pos->col += pos->col < 0 ? -1 : 1;
}

/* Makes the mazes of `recipe` the size and shape that `sample` requires. */
static bool fit_recipe_to_sample(const struct settings *settings,
                                 const struct ms_sample_info *sample, struct ms_recipe *recipe) {
    const bool has_size = settings->sizes.count || settings->cell_sizes.count;
    if (settings->has_gaps)
        return fail_with("with --like, the sample decides on gaps; omit --gaps");
    if (!has_size && sample->has_micromouse_endpoints) {
        recipe->rows = 2 * (int64_t)sample->rows + 1;
        recipe->cols = 2 * (int64_t)sample->cols + 1;
    }
    if (sample->requires_square && recipe->rows != recipe->cols) {
        if (has_size)
            return fail_with("%s does not show how to state a size whose rows and columns differ; "
                             "give a square size, or a sample that is not square",
                             settings->like);
        recipe->rows = recipe->cols = recipe->rows < recipe->cols ? recipe->rows : recipe->cols;
    }
    if (sample->walls == MS_WALLS_THIN) {
        recipe->has_thin_walls = true;
        return fit_recipe_to_thin_walls(recipe);
    }
    if (settings->length.is_given && recipe->has_thin_walls)
        return fail_with("the sample has tiles, so --length needs --size rather than --cells");
    if (sample->has_outer_wall || recipe->has_thin_walls) return true;
    /* The options refer to the written grid, so allow for the outer wall that adapting removes. */
    if (has_size) {
        recipe->rows += 2;
        recipe->cols += 2;
    }
    skip_outer_wall(&recipe->start.pos);
    skip_outer_wall(&recipe->goal.pos);
    return true;
}

static enum exit_code generate_in_format(const struct settings *settings,
                                         const struct ms_format_info *format,
                                         const struct ms_sample_format *like) {
    const struct ms_sample_info *sample = like ? ms_sample_format_get_info(like) : nullptr;
    const string_list classes = settings->classes.count ? settings->classes : settings->operands;
    const char *name = classes.count ? classes.items[0] : ms_class_at(0)->name;
    if (settings->density >= 0 && strcasecmp(name, "scatter") != 0)
        return print_error("only the class scatter has a --density");
    recipe_list recipes = {};
    bool is_ready = make_recipes(settings, (string_list){&name, 1}, &recipes);
    if (is_ready && sample) is_ready = fit_recipe_to_sample(settings, sample, recipes.items);
    if (is_ready && format->needs_thin_walls) is_ready = fit_recipe_to_thin_walls(recipes.items);
    const enum exit_code code =
        is_ready ? generate_from_recipe(settings, recipes.items, format, like) : EXIT_ERROR;
    free(recipes.items);
    return code;
}

static const char *get_class_name(size_t index) {
    return ms_class_at(index) ? ms_class_at(index)->name : nullptr;
}

static enum exit_code run_generate(struct settings *settings) {
    if (settings->operands.count + settings->classes.count > 1)
        return print_error("generate takes one class");
    if (settings->sizes.count > 1) return print_error("generate takes one --size, such as 21x41");
    const struct ms_format_info *format = choose_format(settings);
    struct ms_sample_format *like;
    if (!format || !load_sample_format(settings, &like)) return EXIT_ERROR;
    const enum exit_code code = generate_in_format(settings, format, like);
    ms_sample_format_free(like);
    return code;
}

static void print_name_lists(void) {
    print_class_list();
    print_format_list(MS_PRINT_MAZES);
}

const struct command generate_command = {
    .id = GENERATE,
    .name = "generate",
    .usage = "generate [CLASS] [OPTIONS]",
    .summary = "Write mazes. The same options always give the same mazes.",
    .examples = "  mazesolve generate\n"
                "  mazesolve generate loopy --size=21x41 --seed=7\n"
                "  mazesolve generate --cells=20x30 --gaps -o maze.png\n"
                "  mazesolve generate --like=sample.txt --count=20 -o maze-%d.txt\n"
                "  mazesolve generate prim --count=1000 --length=60..70 --unique -o mazes.npy\n",
    .record_kind = MS_PRINT_MAZES,
    .get_operand_choice = get_class_name,
    .print_name_lists = print_name_lists,
    .run = run_generate,
};
