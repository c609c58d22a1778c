/* A synthetic photograph of a maze of any shape is either solved correctly or rejected, and at
 * least 85% of the solvable ones are solved. MAZESOLVE_IMAGE_COUNT sets the number of images of
 * each shape, and MAZESOLVE_FIRST_SEED the seed of the first. */
#include "maze/pixel_coordinates.h"
#include "support/synthetic_photo.h"
#include "util/memory.h"

static const struct shape_case {
    const char *name;
    enum maze_shape shape;
} shape_cases[] = {
    {"square", SHAPE_SQUARE}, {"circular", SHAPE_CIRCULAR}, {"hexagonal", SHAPE_HEXAGONAL}};

static bool matches_endpoints(const struct vector_maze *truth, struct ms_point first,
                              struct ms_point last) {
    return ms_point_distance(first, truth->endpoints[0]) < 1.5 &&
           ms_point_distance(last, truth->endpoints[1]) < 1.5;
}

/* Solves `maze` and compares its route with `truth`. Returns a description of the error, or
 * nullptr. */
static const char *find_route_error(const struct ms_maze *maze, const struct vector_maze *truth,
                                    const struct synthetic_photo *photo, bool is_disconnected) {
    struct ms_result result;
    run_trial(maze, "bfs", 1, 1, &result);
    size_t count = 0;
    MS_AUTO_FREE struct ms_point *polyline =
        result.moves ? ms_make_route_polyline(maze, result.moves, &count) : nullptr;
    ms_result_free(&result);
    if (!polyline) return is_disconnected ? nullptr : "no route";
    for (size_t i = 0; i < count; i++)
        polyline[i] = map_to_maze(photo, polyline[i]);
    const char *problem = is_disconnected ? "a route in a disconnected maze" : nullptr;
    if (!matches_endpoints(truth, polyline[0], polyline[count - 1]) &&
        (truth->has_markers || !matches_endpoints(truth, polyline[count - 1], polyline[0])))
        problem = "wrong endpoints";
    for (size_t i = 1; i < count; i++)
        if (crosses_wall(truth, polyline[i - 1], polyline[i])) problem = "the route crosses a wall";

    return problem;
}

static int get_setting(const char *name, int default_value) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, nullptr, 10) : default_value;
}

static void test_solves_correctly_or_rejects(void **row) {
    const struct shape_case *shape_case = *row;
    const int image_count = get_setting("MAZESOLVE_IMAGE_COUNT", 30),
              first_seed = get_setting("MAZESOLVE_FIRST_SEED", 0);
    static struct vector_maze truth;
    int solvable_count = 0, solved_count = 0, wrong_count = 0;
    for (int seed = first_seed; seed < first_seed + image_count; seed++) {
        struct ms_random random =
            ms_random_create(shape_case->shape, (uint64_t)seed, MS_STREAM_GENERATOR);
        const bool is_disconnected = seed % 5 == 4;
        generate_vector_maze(&truth, shape_case->shape, is_disconnected, &random);
        const struct synthetic_photo photo = render_photo(&truth, &random);
        struct ms_maze *maze = nullptr;
        const enum ms_status status =
            ms_read(photo.file.text, photo.file.size, nullptr, &maze, &error);
        const char *problem = status == MS_OK
                                  ? find_route_error(maze, &truth, &photo, is_disconnected)
                              : status == MS_BAD_INPUT ? nullptr
                                                       : error.text;
        if (problem) print_error("seed %d: %s\n", seed, problem);
        wrong_count += problem != nullptr;
        solvable_count += !is_disconnected, solved_count += !is_disconnected && status == MS_OK;
        ms_maze_free(maze);
        free(photo.file.text);
    }
    print_message("%d images: %d wrong, and %d of the %d solvable ones refused\n", image_count,
                  wrong_count, solvable_count - solved_count, solvable_count);
    assert_int_equal(wrong_count, 0);
    assert_in_range(solved_count, solvable_count * 17 / 20, solvable_count);
}

int main(void) {
    return run_table_tests(shape_cases, test_solves_correctly_or_rejects);
}
