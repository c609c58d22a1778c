/* Checks the pixels of PNG and GIF output, as decoded by libpng and giflib. */
#include "support/support.h"
#include <gif_lib.h>
#include <png.h>

/* The colors are repeated here so that a change to the renderer's palette fails the test. */
enum color {
    FLOOR_COLOR = 0xFFFFFF,
    WALL_COLOR = 0x222222,
    ROUTE_COLOR = 0xE69F00,
    EXPLORED_COLOR = 0xBFE2F6,
    START_COLOR = 0x0072B2,
    GOAL_COLOR = 0xD55E00,
    ROBOT_COLOR = 0x000000,
};

constexpr int CELL_PITCH = 16; /* the distance between adjacent cells, in pixels */
constexpr int GIF_MARGIN = 16;

/* `stack` explores the dead end below the start, and then walks right to the goal:
 *
 *     #######
 *     #S**G #
 *     #.#####
 *     #.#####
 *     #######
 */
static const struct ms_pos start_cell = {1, 1}, route_cell = {1, 2}, goal_cell = {1, 4},
                           unvisited_cell = {1, 5}, explored_cell = {3, 1};

static const struct render_case {
    const char *name;
    enum ms_wall_kind walls;
    int wall_width; /* the width of a thin wall, in pixels */
} cases[] = {{"tiles", MS_WALLS_TILES, 0}, {"thin walls", MS_WALLS_THIN, 2}};

struct decoded_image {
    int width, height;
    int margin, wall_width; /* the offset of the maze, and of a cell's interior within its pitch */
    uint32_t *pixels;       /* 0xRRGGBB, in row-major order */
};

static void carve_corridor(struct ms_maze *maze, enum ms_direction direction, int move_count) {
    struct ms_pos cell = start_cell;
    ms_maze_set_open(maze, cell, true);
    for (int i = 0; i < move_count; i++) {
        ms_maze_set_side(maze, cell, direction, true);
        cell = ms_get_neighbor(cell, direction);
        ms_maze_set_open(maze, cell, true);
    }
}

/* Solves the maze above and prints the result in `format_name`. The caller frees `text`. */
static struct text_buffer render_solution(enum ms_wall_kind walls, const char *format_name) {
    struct ms_maze *maze;
    assert_ok(ms_maze_create(5, 7, walls, &maze, &error));
    carve_corridor(maze, MS_RIGHT, 4);
    carve_corridor(maze, MS_DOWN, 2);
    assert_ok(ms_maze_set_start(maze, start_cell, &error));
    assert_ok(ms_maze_set_goals(maze, &goal_cell, 1, &error));

    const struct ms_format_info *format;
    struct ms_algo algo;
    struct ms_trial *trial;
    struct ms_result result;
    assert_ok(ms_format_find(MS_PRINT_RESULTS, format_name, &format, &error));
    assert_ok(ms_algo_parse("stack", &algo, &error));
    const struct ms_solve_options options = {.keep_explored = true,
                                             .record = format->needs_recording};
    assert_ok(ms_trial_open(maze, &algo, &options, &trial, &error));
    assert_ok(ms_trial_run(trial, &result, &error));
    ms_trial_close(trial);

    struct ms_printer *printer;
    struct text_buffer output = {};
    assert_ok(ms_printer_open(format, make_text_sink(&output),
                              &(struct ms_print_options){.scale = CELL_PITCH}, &printer, &error));
    assert_ok(ms_print_results(printer, (struct ms_maze_id){"-", 1}, maze, &result, 1, &error));
    assert_ok(ms_printer_close(printer, &error));
    ms_result_free(&result);
    ms_maze_free(maze);
    return output;
}

/* `x` and `y` are relative to the top left pixel of the interior of `cell`. */
static uint32_t get_pixel(const struct decoded_image *image, struct ms_pos cell, int x, int y) {
    x += image->margin + cell.col * CELL_PITCH + image->wall_width;
    y += image->margin + cell.row * CELL_PITCH + image->wall_width;
    assert_true(x < image->width && y < image->height);
    return image->pixels[y * image->width + x];
}

static uint32_t get_center_pixel(const struct decoded_image *image, struct ms_pos cell) {
    const int center = (CELL_PITCH - image->wall_width) / 2;
    return get_pixel(image, cell, center, center);
}

/* Returns the top right pixel of `cell`, which the route, labels and robot do not cover. */
static uint32_t get_corner_pixel(const struct decoded_image *image, struct ms_pos cell) {
    return get_pixel(image, cell, CELL_PITCH - image->wall_width - 1, 0);
}

static void assert_maze_is_drawn(const struct decoded_image *image) {
    assert_int_equal(get_pixel(image, route_cell, 5, -1), WALL_COLOR);
    assert_int_equal(get_pixel(image, explored_cell, -1, 5), WALL_COLOR);
    assert_int_equal(get_center_pixel(image, unvisited_cell), FLOOR_COLOR);
    assert_int_equal(get_corner_pixel(image, route_cell), FLOOR_COLOR);
    assert_int_equal(get_corner_pixel(image, start_cell), START_COLOR);
    assert_int_equal(get_corner_pixel(image, goal_cell), GOAL_COLOR);
}

static void assert_solution_is_drawn(const struct decoded_image *image) {
    constexpr int ROUTE_WIDTH = 6;
    const int interior = CELL_PITCH - image->wall_width, top = (interior - ROUTE_WIDTH) / 2;
    /* The route is a centered band of constant width from the start to the goal. */
    for (int x = -image->wall_width; x < 2 * CELL_PITCH; x++)
        for (int y = 1; y < interior - 1; y++)
            assert_int_equal(get_pixel(image, route_cell, x, y),
                             y >= top && y < top + ROUTE_WIDTH ? ROUTE_COLOR : FLOOR_COLOR);
    assert_int_equal(get_center_pixel(image, explored_cell), EXPLORED_COLOR);
    assert_int_equal(get_corner_pixel(image, explored_cell), EXPLORED_COLOR);
}

static void test_png_pixels(void **state) {
    const struct render_case *test_case = *state;
    const struct text_buffer output = render_solution(test_case->walls, "png");
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&png, output.text, output.size));
    const size_t pixel_count = (size_t)png.width * png.height;
    const struct decoded_image image = {(int)png.width, (int)png.height, 0, test_case->wall_width,
                                        calloc(pixel_count, sizeof(uint32_t))};
    png.format = PNG_FORMAT_BGRA; /* 0xAARRGGBB in little-endian order */
    assert_true(png_image_finish_read(&png, nullptr, image.pixels, 0, nullptr));
    for (size_t i = 0; i < pixel_count; i++)
        image.pixels[i] &= 0xFFFFFF;

    assert_int_equal(image.width, 7 * CELL_PITCH + test_case->wall_width);
    assert_int_equal(image.height, 5 * CELL_PITCH + test_case->wall_width);
    assert_maze_is_drawn(&image);
    assert_solution_is_drawn(&image);
    free(image.pixels);
    free(output.text);
}

static int read_gif_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    return (int)fread(bytes, 1, (size_t)size, gif->UserData);
}

/* Draws the opaque pixels of the frame at `frame_index` over `image`. */
static void composite_frame(GifFileType *gif, int frame_index, const struct decoded_image *image) {
    GraphicsControlBlock control;
    assert_int_equal(DGifSavedExtensionToGCB(gif, frame_index, &control), GIF_OK);
    assert_int_equal(control.DisposalMode, DISPOSE_DO_NOT);
    const GifImageDesc *bounds = &gif->SavedImages[frame_index].ImageDesc;
    const GifByteType *color_index = gif->SavedImages[frame_index].RasterBits;
    for (int y = bounds->Top; y < bounds->Top + bounds->Height; y++) {
        for (int x = bounds->Left; x < bounds->Left + bounds->Width; x++, color_index++) {
            const GifColorType color = gif->SColorMap->Colors[*color_index];
            if (*color_index != control.TransparentColor)
                image->pixels[y * image->width + x] =
                    (uint32_t)(color.Red << 16 | color.Green << 8 | color.Blue);
        }
    }
}

static void test_gif_first_and_last_frames(void **state) {
    const struct render_case *test_case = *state;
    const struct text_buffer output = render_solution(test_case->walls, "gif");
    FILE *file = fmemopen(output.text, output.size, "rb");
    GifFileType *gif = DGifOpen(file, read_gif_bytes, nullptr);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    const struct decoded_image image = {
        gif->SWidth, gif->SHeight, GIF_MARGIN, test_case->wall_width,
        calloc((size_t)gif->SWidth * (size_t)gif->SHeight, sizeof(uint32_t))};

    composite_frame(gif, 0, &image);
    assert_maze_is_drawn(&image);
    assert_int_equal(get_center_pixel(&image, start_cell), ROBOT_COLOR);
    assert_int_equal(get_center_pixel(&image, route_cell), FLOOR_COLOR);
    assert_int_equal(get_center_pixel(&image, explored_cell), FLOOR_COLOR);

    assert_int_equal(gif->ImageCount, 8); /* the initial frame, and one for each of 7 steps */
    for (int i = 1; i < gif->ImageCount; i++)
        composite_frame(gif, i, &image);
    assert_maze_is_drawn(&image);
    assert_solution_is_drawn(&image);
    assert_int_equal(get_center_pixel(&image, goal_cell), ROBOT_COLOR);
    assert_int_not_equal(get_center_pixel(&image, start_cell), ROBOT_COLOR);

    free(image.pixels);
    DGifCloseFile(gif, nullptr);
    fclose(file);
    free(output.text);
}

int main(void) {
    return run_table_tests(cases, test_png_pixels) +
           run_table_tests(cases, test_gif_first_and_last_frames);
}
