/* Tests that rendered images of tile mazes are parsed correctly after inversion, padding or JPEG
 * compression. */
#include "print/render/raster.h"
#include "support/synthetic_photo.h"
#include "util/memory.h"

static const struct edit {
    const char *name, *maze_class;
    int margin;
    bool is_negative, is_jpeg, is_solved, is_ambiguous;
} edits[] = {
    {"pillars in a JPEG", "loopy", .is_jpeg = true},
    {"no route, in a JPEG", "scatter", .is_jpeg = true},
    {"a solved JPEG", "prim", .is_jpeg = true, .is_solved = true},
    {"one corridor in a solved JPEG", "spiral", .is_jpeg = true, .is_solved = true},
    {"a negative", "serpentine", .is_negative = true},
    {"a negative with pillars", "loopy", .is_negative = true},
    {"a negative in a margin", "prim", .margin = 30, .is_negative = true},
    {"negative caves", "caves", .is_negative = true, .is_ambiguous = true},
    {"a negative spiral", "spiral", .is_negative = true, .is_ambiguous = true},
    {"a bare frame in a margin", "blank", .margin = 20},
    {"rooms in a margin", "rooms", .margin = 20},
    {"caves in a margin", "caves", .margin = 20},
};

/* Returns the encoded file of `image` with `edit` applied. */
static struct text_buffer apply_edit(const struct ms_image *image, const struct edit *edit) {
    const int rows = image->rows + 2 * edit->margin, cols = image->cols + 2 * edit->margin;
    const size_t size = 3 * (size_t)rows * (size_t)cols;
    uint8_t *pixels = memset(malloc(size), 255, size);
    for (int row = 0; row < image->rows; row++) {
        for (int col = 0; col < image->cols; col++) {
            const struct ms_rgb pixel =
                ms_image_get_pixel(image, (size_t)row * (size_t)image->cols + (size_t)col);
            memcpy(pixels + (ptrdiff_t)3 * ((row + edit->margin) * cols + col + edit->margin),
                   &pixel, 3);
        }
    }
    for (size_t i = 0; edit->is_negative && i < size; i++)
        pixels[i] ^= 255;
    const struct text_buffer file = encode_image(pixels, rows, cols, edit->is_jpeg);
    free(pixels);
    return file;
}

static void test_edit_preserves_route_length(void **row) {
    const struct edit *edit = *row;
    struct ms_maze *maze = generate_maze(edit->maze_class, 31, 31, 1), *parsed;
    struct ms_result result;
    struct ms_scene scene;
    struct ms_image *image;
    run_trial(maze, "shortest", 1, 1, &result);
    assert_ok(ms_scene_compute_layout(
        &scene, &(struct ms_result_set){.maze = maze, .results = &result, .count = edit->is_solved},
        &(struct ms_print_options){.scale = 12}, false, &error));
    assert_ok(ms_rasterize_scene(&scene, &image, &error));
    const struct text_buffer file = apply_edit(image, edit);
    struct ms_read_options options = {};
    if (edit->is_ambiguous) {
        assert_int_equal(ms_read(file.text, file.size, &options, &parsed, &error), MS_BAD_INPUT);
        assert_non_null(strstr(error.text, "--wall=light"));
        options.wall = "light";
    }
    assert_ok(ms_read(file.text, file.size, &options, &parsed, &error));
    assert_int_equal(solve_for_counts(parsed, "shortest").length, result.counts.length);
    ms_result_free(&result);
    ms_maze_free(maze);
    ms_maze_free(parsed);
    ms_free(image);
    free(file.text);
}

int main(void) {
    return run_table_tests(edits, test_edit_preserves_route_length);
}
