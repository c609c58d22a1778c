/* Regression tests: one small image for each known image parsing defect. */
#include "maze/maze.h"
#include "maze/pixel_coordinates.h"
#include "support/table.h"
#include "util/memory.h"

/* The columns of EXPECT.tsv after the file name. */
enum column { WIDTH, HEIGHT, ENTRANCE, EXIT, CELLS, PIXELS, MAY_REFUSE, ORDERED, WALL_POINTS };

static struct ms_pixel parse_pixel(const char *text) {
    char *rest;
    const int32_t x = (int32_t)strtol(text, &rest, 10);
    return (struct ms_pixel){x, (int32_t)strtol(rest + 1, nullptr, 10)};
}

static bool is_near(const struct ms_maze *maze, struct ms_point point, struct ms_pixel pixel) {
    /* The polyline extends beyond a gap, and a goal may have several cells. */
    const double tolerance = 1.5 * maze->source.transform.corridor_width + 2;
    return ms_point_distance(point, (struct ms_point){pixel.x, pixel.y}) < MS_MAX(tolerance, 21);
}

/* Asserts that the segment from `from` to `to` stays within the image, and more than WALL_RADIUS
 * pixels from every wall point of `row`. */
static void check_segment(const struct case_row *row, struct ms_point from, struct ms_point to) {
    constexpr double WALL_RADIUS = 7; /* the minimum distance from a wall point, in pixels */
    const int step_count = (int)ms_point_distance(from, to) + 1;
    for (int step = 0; step <= step_count; step++) {
        const struct ms_point point = ms_interpolate_points(from, to, (double)step / step_count);
        assert_true(point.x >= 0 && point.x < strtod(row->fields[WIDTH], nullptr));
        assert_true(point.y >= 0 && point.y < strtod(row->fields[HEIGHT], nullptr));
        for (const char *text = row->fields[WALL_POINTS]; text && *text != '-';
             text = strchr(text, ';')) {
            text += *text == ';';
            const struct ms_pixel wall = parse_pixel(text);
            assert_true(ms_point_distance(point, (struct ms_point){wall.x, wall.y}) > WALL_RADIUS);
        }
    }
}

static void check_route_geometry(const struct ms_maze *maze, const struct case_row *row,
                                 bool has_given_endpoints) {
    const struct ms_pixel from = parse_pixel(row->fields[ENTRANCE]),
                          to = parse_pixel(row->fields[EXIT]);
    struct ms_result result;
    run_trial(maze, "bfs", 1, 1, &result);
    assert_int_equal(result.verdict, MS_SOLVED);
    size_t count;
    MS_AUTO_FREE struct ms_point *polyline = ms_make_route_polyline(maze, result.moves, &count);
    const bool is_forward =
                   is_near(maze, polyline[0], from) && is_near(maze, polyline[count - 1], to),
               is_reversed =
                   is_near(maze, polyline[0], to) && is_near(maze, polyline[count - 1], from);
    assert_true(is_forward || (is_reversed && !has_given_endpoints));
    if (strcmp(row->fields[ORDERED], "yes") == 0)
        assert_true(ms_point_distance(polyline[0], (struct ms_point){from.x, from.y}) <
                    ms_point_distance(polyline[0], (struct ms_point){to.x, to.y}));
    double drawn_length = 0;
    for (size_t i = 1; i < count; i++) {
        drawn_length += ms_point_distance(polyline[i - 1], polyline[i]);
        check_segment(row, polyline[i - 1], polyline[i]);
    }
    const long min_length = strtol(row->fields[PIXELS], nullptr, 10);
    if (min_length) assert_in_range(drawn_length, min_length, 2 * min_length);
    if (!has_given_endpoints && !maze->source.transform.has_pixel_cells)
        assert_int_equal(result.counts.length, strtol(row->fields[CELLS], nullptr, 10));

    ms_result_free(&result);
}

static void test_solves_with_and_without_endpoints(void **state) {
    const struct case_row *row = *state;
    const struct ms_pixel from = parse_pixel(row->fields[ENTRANCE]),
                          to = parse_pixel(row->fields[EXIT]);
    struct text_buffer file = read_test_file(row->directory, row->name);
    for (int has_given_endpoints = 0; has_given_endpoints < 2; has_given_endpoints++) {
        struct ms_maze *maze;
        const enum ms_status status = ms_read(
            file.text, file.size,
            has_given_endpoints ? &(struct ms_read_options){.from = &from, .to = &to} : nullptr,
            &maze, &error);
        if (strcmp(row->fields[MAY_REFUSE], "always") == 0 ||
            (strcmp(row->fields[MAY_REFUSE], "unaided") == 0 && !has_given_endpoints)) {
            assert_int_equal(status, MS_BAD_INPUT);
            continue;
        }
        assert_ok(status);
        check_route_geometry(maze, row, has_given_endpoints);
        ms_maze_free(maze);
        assert_int_equal(ms_read(file.text, file.size * 2 / 3, nullptr, &maze, &error),
                         MS_BAD_INPUT);
    }
    free(file.text);
}

int main(void) {
    return run_case_table("cases/pictures", test_solves_with_and_without_endpoints);
}
