#include "synthetic_photo.h"

#include <png.h>
#include <turbojpeg.h>

/* Encodes `pixels` as a JPEG of `jpeg_quality`, or as a PNG if `jpeg_quality` is 0. */
static struct text_buffer encode_with_quality(const uint8_t *pixels, int rows, int cols,
                                              int jpeg_quality) {
    struct text_buffer file = {.size = 8 * (size_t)(rows + 16) * (size_t)(cols + 16)};
    unsigned char *bytes = (void *)(file.text = malloc(file.size));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)cols,
                       .height = (png_uint_32)rows,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    tjhandle encoder = tjInitCompress();
    assert_true(jpeg_quality
                    ? tjCompress2(encoder, pixels, cols, 0, rows, TJPF_RGB, &bytes, &file.size,
                                  TJSAMP_420, jpeg_quality, TJFLAG_NOREALLOC) == 0
                    : png_image_write_to_memory(&image, bytes, &file.size, 0, pixels, 0, nullptr));
    tjDestroy(encoder);
    return file;
}

struct text_buffer encode_image(const uint8_t *pixels, int rows, int cols, bool as_jpeg) {
    return encode_with_quality(pixels, rows, cols, as_jpeg ? 70 : 0);
}

static struct ms_point rotate_point(struct ms_point point, double angle) {
    return (struct ms_point){point.x * cos(angle) - point.y * sin(angle),
                             point.x * sin(angle) + point.y * cos(angle)};
}

struct ms_point map_to_maze(const struct synthetic_photo *photo, struct ms_point pixel) {
    const struct ms_point point =
        rotate_point((struct ms_point){(pixel.x - photo->center) / photo->scale,
                                       (pixel.y - photo->center) / photo->scale},
                     -photo->angle);
    const double divisor = 1 - photo->tilt.x * point.x - photo->tilt.y * point.y;
    return (struct ms_point){point.x / divisor, point.y / divisor};
}

static struct ms_point map_to_pixel(const struct synthetic_photo *photo, struct ms_point point) {
    const double depth = 1 + photo->tilt.x * point.x + photo->tilt.y * point.y;
    point = rotate_point((struct ms_point){point.x / depth, point.y / depth}, photo->angle);
    return (struct ms_point){photo->center + point.x * photo->scale,
                             photo->center + point.y * photo->scale};
}

/* A square RGB image. */
struct canvas {
    uint8_t *pixels;
    int side;
};

/* Draws an antialiased line with round caps. */
static void draw_line(struct canvas canvas, struct ms_point from, struct ms_point to, double width,
                      const uint8_t color[3]) {
    const double length = MS_MAX(ms_point_distance(from, to), 0.01);
    for (int y = (int)MS_MAX(MS_MIN(from.y, to.y) - width, 0);
         y < MS_MIN(MS_MAX(from.y, to.y) + width, canvas.side); y++) {
        for (int x = (int)MS_MAX(MS_MIN(from.x, to.x) - width, 0);
             x < MS_MIN(MS_MAX(from.x, to.x) + width, canvas.side); x++) {
            const struct ms_point point = {x + 0.5, y + 0.5};
            const double projection = ((point.x - from.x) * (to.x - from.x) +
                                       (point.y - from.y) * (to.y - from.y)) /
                                      length / length,
                         distance = ms_point_distance(
                             point,
                             ms_interpolate_points(from, to, MS_MAX(MS_MIN(projection, 1), 0))),
                         coverage = MS_MAX(MS_MIN(width / 2 + 0.5 - distance, 1), 0);
            for (int channel = 0; channel < 3; channel++) {
                uint8_t *level = &canvas.pixels[3 * (y * canvas.side + x) + channel];
                *level = (uint8_t)(*level + (color[channel] - *level) * coverage);
            }
        }
    }
}

static double pick_real(struct ms_random *random, double min, double max) {
    return min + (max - min) * draw_random_int(random, 0, 1000) / 1000;
}

/* Draws random strokes in the margin, beyond `radius` cells from the center. */
static void draw_clutter(struct canvas canvas, const struct synthetic_photo *photo, double radius,
                         struct ms_random *random) {
    for (int count = draw_random_int(random, 0, 8); count; count--) {
        const uint8_t color[3] = {(uint8_t)draw_random_int(random, 0, 255),
                                  (uint8_t)draw_random_int(random, 0, 255),
                                  (uint8_t)draw_random_int(random, 0, 255)};
        const double angle = pick_real(random, 0, 2 * M_PI);
        const double width = pick_real(random, 0.1, 0.7) * photo->scale,
                     length = pick_real(random, 0, 2);
        const struct ms_point to = {radius + pick_real(random, 1, 2), length};
        const struct ms_point from = {radius + pick_real(random, 1, 2), 0};
        draw_line(canvas, map_to_pixel(photo, rotate_point(from, angle)),
                  map_to_pixel(photo, rotate_point(to, angle)), width, color);
    }
}

/* Applies a linear brightness gradient, and uniform noise. */
static void apply_lighting(struct canvas canvas, struct ms_random *random) {
    const double gradient = pick_real(random, 0, 0.5) / canvas.side,
                 x_weight = pick_real(random, 0, 1);
    const int noise_amplitude = draw_random_int(random, 0, 6);
    for (int i = 0; i < canvas.side * canvas.side; i++) {
        const int y = i / canvas.side,
                  noise = draw_random_int(random, -noise_amplitude, noise_amplitude);
        const double brightness =
            1 - gradient * (x_weight * (i % canvas.side) + (1 - x_weight) * y);
        for (int channel = 0; channel < 3; channel++)
            canvas.pixels[3 * i + channel] = (uint8_t)MS_MAX(
                MS_MIN(canvas.pixels[3 * i + channel] * brightness + noise, 255), 0);
    }
}

/* Draws the route from `cell` to the goal by depth-first search, without returning to `parent`.
 * Returns false if there is none. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most the number of cells
static bool draw_route(struct canvas canvas, const struct synthetic_photo *photo,
                       const struct vector_maze *maze, int cell, int parent) {
    static const uint8_t color[3] = {40, 90, 255};
    if (cell == maze->endpoint_cells[1]) return true;
    for (int i = 0; i < maze->segment_count; i++) {
        const struct segment *segment = &maze->segments[i];
        if (segment->is_wall || (segment->cells[0] != cell && segment->cells[1] != cell)) continue;
        const int next = segment->cells[segment->cells[0] == cell];
        if (next == parent || next == EXTERIOR_CELL || !draw_route(canvas, photo, maze, next, cell))
            continue;
        draw_line(canvas, map_to_pixel(photo, maze->cell_centers[cell]),
                  map_to_pixel(photo, maze->cell_centers[next]), 0.2 * photo->scale, color);
        return true;
    }
    return false;
}

struct synthetic_photo render_photo(const struct vector_maze *maze, struct ms_random *random) {
    static const uint8_t marker_colors[2][3] = {{20, 190, 40}, {230, 30, 30}};
    struct synthetic_photo photo = {
        .scale = pick_real(random, 12, 30),
        .angle = ms_random_next_bool(random, 0.6) ? pick_real(random, -0.4, 0.4) : 0};
    if (ms_random_next_bool(random, 0.3)) {
        photo.tilt.x = pick_real(random, -0.03, 0.03) / maze->radius;
        photo.tilt.y = pick_real(random, -0.03, 0.03) / maze->radius;
    }
    const int side = (int)(2 * (1.03 * maze->radius + pick_real(random, 0.3, 3)) * photo.scale);
    const struct canvas canvas = {calloc((size_t)side * (size_t)side, 3), side};
    const bool is_negative = ms_random_next_bool(random, 0.25);
    uint8_t wall_color[3], floor_color[3];
    photo.center = side / 2.0;
    for (int channel = 0; channel < 3; channel++) {
        (is_negative ? floor_color : wall_color)[channel] =
            (uint8_t)draw_random_int(random, 0, 110);
        (is_negative ? wall_color : floor_color)[channel] =
            (uint8_t)draw_random_int(random, 200, 255);
    }
    for (int i = 0; i < 3 * side * side; i++)
        canvas.pixels[i] = floor_color[i % 3];
    const double width = pick_real(random, 1.3, 0.2 * photo.scale);
    for (const struct segment *segment = maze->segments;
         segment < maze->segments + maze->segment_count; segment++)
        if (segment->is_wall)
            draw_line(canvas, map_to_pixel(&photo, segment->from),
                      map_to_pixel(&photo, segment->to), width, wall_color);
    /* In a circular maze, a line segment between two cells may intersect a wall. */
    if (maze->shape != SHAPE_CIRCULAR && ms_random_next_bool(random, 0.2))
        draw_route(canvas, &photo, maze, maze->endpoint_cells[0], EXTERIOR_CELL);
    for (int i = 0; maze->has_markers && i < 2; i++)
        draw_line(canvas, map_to_pixel(&photo, maze->endpoints[i]),
                  map_to_pixel(&photo, maze->endpoints[i]), 0.5 * photo.scale, marker_colors[i]);
    draw_clutter(canvas, &photo, maze->radius, random);
    if (ms_random_next_bool(random, 0.6)) apply_lighting(canvas, random);
    const int jpeg_quality = ms_random_next_bool(random, 0.5) ? draw_random_int(random, 50, 95) : 0;
    photo.file = encode_with_quality(canvas.pixels, side, side, jpeg_quality);
    free(canvas.pixels);
    return photo;
}
