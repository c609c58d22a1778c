/* Tests that a maze parses identically when rendered in the styles of scanners and web sites. */
#include "maze/maze.h"
#include "support/parse_cases.h"
#include "support/synthetic_photo.h"

constexpr int ROWS = 7;
constexpr int COLS = 9;

static const struct drawing_style {
    const char *name;
    double wall_width, floor_width; /* in pixels */
    int margin;
    bool has_thin_walls, has_markers, is_jpeg;
    uint8_t wall_color[3], floor_level;
    enum { NO_DECORATION, TITLE, FRAME, GRID_LINES } decoration;
} styles[] = {
    {"one pixel per tile", 1, 1, 0, .floor_level = 255},
    {"one pixel per tile, with a margin", 1, 1, 3, .floor_level = 255},
    {"large tiles", 6, 6, 5, .floor_level = 255},
    {"large tiles with markers", 6, 6, 5, .has_markers = true, .floor_level = 255},
    {"blurred tiles", 10.3, 10.3, 7, .floor_level = 255},
    {"thin walls", 2, 14, 0, true, .floor_level = 255},
    {"hairlines with markers", 1, 20, 9, true, true, .floor_level = 255},
    {"blurred walls", 2.4, 15.3, 12, true, .floor_level = 255},
    {"gray on gray", 3, 12, 12, true, .wall_color = {140, 140, 140}, .floor_level = 215},
    {"blue walls", 3, 12, 4, true, .wall_color = {0, 40, 200}, .floor_level = 255},
    {"white on black", 2, 14, 10, true, .wall_color = {255, 255, 255}},
    {"white tiles on black", 6, 6, 20, .wall_color = {255, 255, 255}},
    {"under a title", 2, 14, 30, true, true, .floor_level = 255, .decoration = TITLE},
    {"in a frame", 2, 14, 16, true, .floor_level = 255, .decoration = FRAME},
    {"tiles in a frame", 6, 6, 17, .has_markers = true, .floor_level = 255, .decoration = FRAME},
    {"a spreadsheet", 14, 14, 28, .has_markers = true, .floor_level = 255,
     .decoration = GRID_LINES},
    {"a JPEG", 1.7, 13.6, 20, true, .is_jpeg = true, .floor_level = 255},
    {"a JPEG with markers", 3, 17, 20, true, true, true, .floor_level = 255},
};

/* Returns the bitmap row or column at coordinate `pixel`, or -1 in the leading margin. */
static int32_t map_to_bitmap_index(const struct drawing_style *style, double pixel) {
    double pitch = style->wall_width + style->floor_width, offset = pixel - style->margin;
    return offset < 0 ? -1
                      : 2 * (int32_t)(offset / pitch) + (fmod(offset, pitch) >= style->wall_width);
}

static int sample_channel(const struct drawing_style *style, const struct ms_maze *maze, double y,
                          double x, int channel) {
    struct ms_pos pos = {map_to_bitmap_index(style, y), map_to_bitmap_index(style, x)};
    if (style->has_markers && pos.row == 3 && pos.col == 5) return channel == 1 ? 200 : 0;
    if (style->has_markers && pos.row == 11 && pos.col == 1) return channel == 0 ? 230 : 0;
    return !ms_maze_contains(maze, pos) || ms_maze_is_open(maze, pos) ? style->floor_level
                                                                      : style->wall_color[channel];
}

/* Renders `maze` with 3x3 supersampling, and encodes it in *file. */
static void render_image(const struct drawing_style *style, const struct ms_maze *maze,
                         struct text_buffer *file) {
    const double pitch = style->wall_width + style->floor_width;
    const int rows = (int)ceil(ROWS * pitch + style->wall_width) + 2 * style->margin;
    const int cols = (int)ceil(COLS * pitch + style->wall_width) + 2 * style->margin;
    uint8_t *pixels = malloc((size_t)rows * (size_t)cols * 3);
    for (int i = 0; i < rows * cols * 3; i++) {
        int sum = 0, y = i / 3 / cols, x = i / 3 % cols;
        for (int dy = 0; dy < 3; dy++)
            for (int dx = 0; dx < 3; dx++)
                sum += sample_channel(style, maze, y + (dy + 0.5) / 3, x + (dx + 0.5) / 3, i % 3);
        const bool in_title = y > 8 && y < 20 && x > 10 && x % 7 < 2,
                   in_frame = MS_MIN(MS_MIN(x, cols - 1 - x), MS_MIN(y, rows - 1 - y)) < 2;
        pixels[i] = (uint8_t)(sum / 9);
        if (style->decoration == TITLE ? in_title : style->decoration == FRAME && in_frame)
            pixels[i] = 0;
        if (style->decoration == GRID_LINES && (x % 14 == 13 || y % 14 == 13)) pixels[i] = 220;
    }
    *file = encode_image(pixels, rows, cols, style->is_jpeg);
    free(pixels);
}

static void test_reads_rendered_maze(void **row) {
    const struct drawing_style *style = *row;
    struct ms_maze *maze = generate_maze("kruskal", 2 * ROWS + 1, 2 * COLS + 1, 3);
    struct ms_pos start = {style->has_markers ? 3 : 0, 5},
                  goal = {style->has_markers ? 11 : 2 * ROWS, 1};
    ms_maze_set_open(maze, start, true);
    ms_maze_set_open(maze, goal, true);
    assert_ok(ms_maze_set_start(maze, start, &error));
    assert_ok(ms_maze_set_goals(maze, &goal, 1, &error));

    struct text_buffer file, expected = {};
    render_image(style, maze, &file);
    if (style->has_thin_walls)
        append_text(&expected, "%dx%d %d,2 %d,0 %d", ROWS, COLS, start.row / 2, (goal.row - 1) / 2,
                    (int)solve_for_counts(maze, "bfs").length / 2 - !style->has_markers);
    else
        describe_maze(maze, &expected);
    assert_parses_as(file.text, file.size, nullptr, expected.text);
    assert_parses_as(file.text, file.size * 2 / 3, nullptr, "0:0 cannot decode");
    free(file.text);
    free(expected.text);
    ms_maze_free(maze);
}

int main(void) {
    return run_table_tests(styles, test_reads_rendered_maze);
}
