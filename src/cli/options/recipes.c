#include "options/recipes.h"

#include "options/value_parsers.h"
#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* Parses `text` into `endpoint`. Leaves `endpoint` unchanged if `text` is nullptr. */
static bool parse_endpoint(const char *option_name, const char *text,
                           struct ms_endpoint_spec *endpoint) {
    static const struct {
        const char *word;
        struct ms_endpoint_spec endpoint;
    } keywords[] = {{"center", {MS_PLACE_CENTER}},
                    {"centre", {MS_PLACE_CENTER}},
                    {"random", {MS_PLACE_RANDOM}},
                    {"farthest", {MS_PLACE_FARTHEST}}};
    if (!text) return true;
    for (size_t i = 0; i < COUNT(keywords); i++) {
        *endpoint = keywords[i].endpoint;
        if (strcasecmp(text, keywords[i].word) == 0) return true;
    }
    if (!strchr(text, ','))
        return fail_with("--%s needs ROW,COL, center, random or farthest, not '%s'", option_name,
                         text);
    endpoint->kind = MS_PLACE_AT;
    return parse_position(option_name, text, &endpoint->pos);
}

static bool set_size(struct ms_recipe *recipe, struct maze_size size) {
    constexpr int64_t MAX_CELLS_PER_SIDE = (MS_MAX_SIDE - 1) / 2;
    const bool is_in_range = size.rows >= 1 && size.rows <= MAX_CELLS_PER_SIDE && size.cols >= 1 &&
                             size.cols <= MAX_CELLS_PER_SIDE;
    if (recipe->has_thin_walls && !is_in_range)
        return fail_with("--cells needs from 1 to %" PRId64 " cells per side, not %" PRId64
                         "x%" PRId64,
                         MAX_CELLS_PER_SIDE, size.rows, size.cols);
    recipe->rows = recipe->has_thin_walls ? 2 * size.rows + 1 : size.rows;
    recipe->cols = recipe->has_thin_walls ? 2 * size.cols + 1 : size.cols;
    return true;
}

/* `size` is nullptr for the class's default. */
static bool make_recipe(const struct settings *settings, const char *class_name,
                        const struct maze_size *size, struct ms_recipe *recipe) {
    const struct ms_class_info *maze_class;
    struct ms_error error;
    if (!check_status(ms_class_find(class_name, &maze_class, &error), &error)) return false;
    if (settings->goals.count > 1) return fail_with("a generated maze takes only one --goal");
    *recipe = ms_recipe_for(maze_class);
    recipe->seed = settings->seed.value;
    recipe->density = settings->density;
    recipe->loops = settings->loops;
    if (settings->voids != NOT_GIVEN) recipe->voids = (int64_t)settings->voids;
    recipe->has_thin_walls = settings->cell_sizes.count;
    recipe->has_gaps = settings->has_gaps;
    if (size && !set_size(recipe, *size)) return false;
    return parse_endpoint("start", settings->start, &recipe->start) &&
           parse_endpoint("goal", settings->goals.count ? settings->goals.items[0] : nullptr,
                          &recipe->goal) &&
           check_status(ms_recipe_validate(recipe, &error), &error);
}

static bool contains_recipe(const recipe_list *recipes, const struct ms_recipe *recipe) {
    for (size_t i = 0; i < recipes->count; i++) {
        const struct ms_recipe *other = &recipes->items[i];
        if (other->maze_class == recipe->maze_class && other->rows == recipe->rows &&
            other->cols == recipe->cols)
            return true;
    }
    return false;
}

bool make_recipes(const struct settings *settings, string_list classes, recipe_list *recipes) {
    const size_list sizes = settings->cell_sizes.count ? settings->cell_sizes : settings->sizes;
    if (settings->cell_sizes.count && settings->cell_sizes.count + settings->sizes.count > 1)
        return fail_with("give one --cells or one --size, but not both or several");
    for (size_t i = 0; i < classes.count; i++) {
        for (size_t j = 0; j == 0 || j < sizes.count; j++) {
            struct ms_recipe recipe;
            if (!make_recipe(settings, classes.items[i], sizes.count ? &sizes.items[j] : nullptr,
                             &recipe) ||
                (!contains_recipe(recipes, &recipe) && !APPEND(recipes, recipe)))
                return false;
        }
    }
    return true;
}

bool fit_recipe_to_thin_walls(struct ms_recipe *recipe) {
    const int64_t rows = recipe->rows, cols = recipe->cols;
    recipe->has_cell_endpoints = true;
    if (rows % 2 && cols % 2) return true;
    return fail_with(
        "this format draws thin walls, but --size=%" PRId64 "x%" PRId64
        " counts the walls too, and so must be odd; for that many cells, give --cells=%" PRId64
        "x%" PRId64,
        rows, cols, rows, cols);
}
