#include "print/render/raster.h"

#include "print/render/draw.h"
#include "print/render/font.h"
#include "util/text.h"

struct raster_canvas {
    const struct ms_scene *scene;
    struct ms_image *image;
    int palette_indices[MS_COLOR_ROLE_COUNT]; /* the index plus 1; 0 if the role is unused */
};

/* Adds colors to the palette on first use, because a smaller palette allows a lower bit depth. */
static uint8_t get_palette_index(struct raster_canvas *canvas, enum ms_color_role color) {
    struct ms_image *image = canvas->image;
    if (!canvas->palette_indices[color]) {
        const unsigned rgb = canvas->scene->colors[color];
        size_t index = 0;
        while (index < image->palette_size && ms_pack_rgb(image->palette[index]) != rgb)
            index++;
        image->palette[index] = ms_unpack_rgb(rgb);
        image->palette_size = MS_MAX(image->palette_size, index + 1);
        canvas->palette_indices[color] = (int)index + 1;
    }
    return (uint8_t)(canvas->palette_indices[color] - 1);
}

/* True if a `pixel` of the background is bright enough in every channel to be floor. */
static bool is_light_pixel(struct ms_rgb pixel) {
    constexpr int BRIGHTNESS_THRESHOLD = 180;
    return MS_MIN(MS_MIN(pixel.red, pixel.green), pixel.blue) > BRIGHTNESS_THRESHOLD;
}

static void fill_rect(void *context, struct ms_pixel_rect rect, enum ms_color_role color) {
    struct raster_canvas *canvas = context;
    struct ms_image *image = canvas->image;
    const bool skips_dark_pixels = color == MS_COLOR_EXPLORED && canvas->scene->background;
    const bool has_palette = image->palette_size;
    const struct ms_rgb rgb = ms_unpack_rgb(canvas->scene->colors[color]);
    const uint8_t palette_index = has_palette ? get_palette_index(canvas, color) : 0;
    const int64_t cols = image->cols;
    const int64_t left = MS_MAX(rect.x, 0), right = MS_MIN(rect.x + rect.width, cols);
    const int64_t top = MS_MAX(rect.y, 0), bottom = MS_MIN(rect.y + rect.height, image->rows);
    for (int64_t y = top; y < bottom; y++) {
        for (int64_t i = y * cols + left; i < y * cols + right; i++) {
            if (skips_dark_pixels && !is_light_pixel(ms_image_get_pixel(image, (size_t)i)))
                continue;
            if (has_palette)
                image->pixels[i] = palette_index;
            else
                memcpy(image->pixels + sizeof rgb * (size_t)i, &rgb, sizeof rgb);
        }
    }
}

/* Fills one scanline at a time, each at least one pixel wide. */
static void fill_circle(void *context, struct ms_point center, struct ms_stroke stroke) {
    const double radius = (double)stroke.width / 2;
    for (int64_t y = llround(center.y - radius); y < llround(center.y + radius); y++) {
        const double dy = (double)y + 0.5 - center.y;
        const double half_width = sqrt(MS_MAX(radius * radius - dy * dy, 0.25));
        const int64_t left = llround(center.x - half_width), right = llround(center.x + half_width);
        fill_rect(context, (struct ms_pixel_rect){left, y, right - left, 1}, stroke.color);
    }
}

/* Fills the area that a square pen covers as it moves right by `dx` or down by `dy` from
 * `start`. */
static void sweep_square(void *context, struct ms_point start, double dx, double dy,
                         struct ms_stroke stroke) {
    const double radius = (double)stroke.width / 2;
    fill_rect(context,
              (struct ms_pixel_rect){
                  (int64_t)floor(start.x - radius + 0.5), (int64_t)floor(start.y - radius + 0.5),
                  (int64_t)(dx + 0.5) + stroke.width, (int64_t)(dy + 0.5) + stroke.width},
              stroke.color);
}

/* An axis-aligned segment is one rectangle. Any other is drawn by stamping the pen along it. */
static void draw_segment(void *context, struct ms_point from, struct ms_point to,
                         struct ms_stroke stroke) {
    constexpr double AXIS_TOLERANCE = 0.01;
    /* Circles overlap without visible gaps at this spacing, or at a third of their radius. */
    constexpr double MIN_CIRCLE_SPACING = 0.7;
    const double dx = fabs(to.x - from.x), dy = fabs(to.y - from.y);
    if (stroke.pen != MS_PEN_ROUND && MS_MIN(dx, dy) < AXIS_TOLERANCE) {
        sweep_square(context, (struct ms_point){MS_MIN(from.x, to.x), MS_MIN(from.y, to.y)}, dx, dy,
                     stroke);
        return;
    }
    const bool is_square = stroke.pen == MS_PEN_SQUARE;
    const double circle_spacing = MS_MAX((double)stroke.width / 2 / 3, MIN_CIRCLE_SPACING);
    const int64_t step_count =
        is_square ? (int64_t)ceil(MS_MAX(dx, dy)) : (int64_t)((dx + dy) / circle_spacing) + 1;
    for (int64_t step = 0; step <= step_count; step++) {
        const struct ms_point center =
            ms_interpolate_points(from, to, (double)step / (double)step_count);
        if (is_square)
            sweep_square(context, center, 0, 0, stroke);
        else
            fill_circle(context, center, stroke);
    }
}

static void draw_polyline(void *context, const struct ms_point *points, size_t point_count,
                          struct ms_stroke stroke) {
    if (point_count == 1) draw_segment(context, points[0], points[0], stroke);
    for (size_t i = 1; i < point_count; i++)
        draw_segment(context, points[i - 1], points[i], stroke);
}

/* Scales by nearest neighbor. If the canvas has a palette, it begins with the background's. */
static void draw_background(void *context, struct ms_pixel_rect rect) {
    const struct raster_canvas *canvas = context;
    const struct ms_image *source = canvas->scene->background;
    struct ms_image *image = canvas->image;
    const size_t scale = (size_t)canvas->scene->scale;
    const size_t pixel_size = image->palette_size ? 1 : sizeof(struct ms_rgb);
    const bool can_copy_rows = scale == 1 && !image->palette_size == !source->palette_size;
    for (size_t y = 0; y < (size_t)rect.height; y++) {
        uint8_t *row = image->pixels +
                       (((size_t)rect.y + y) * (size_t)image->cols + (size_t)rect.x) * pixel_size;
        const size_t source_offset = y / scale * (size_t)source->cols;
        if (can_copy_rows) {
            memcpy(row, source->pixels + source_offset * pixel_size,
                   (size_t)rect.width * pixel_size);
            continue;
        }
        for (size_t x = 0; x < (size_t)rect.width; x++) {
            const size_t source_index = source_offset + x / scale;
            if (image->palette_size) {
                row[x] = source->pixels[source_index];
            } else {
                const struct ms_rgb rgb = ms_image_get_pixel(source, source_index);
                memcpy(row + x * sizeof rgb, &rgb, sizeof rgb);
            }
        }
    }
}

static void draw_text(void *context, int64_t x, int64_t baseline, int64_t text_scale,
                      const char *text) {
    const int64_t top = baseline - MS_FONT_ASCENT * text_scale;
    for (; *text; text++) {
        if (ms_is_utf8_continuation(*text)) continue;
        const char *glyph = ms_font_get_glyph(*text);
        for (int row = 0; row < MS_FONT_ROWS; row++)
            for (int col = 0; col < MS_FONT_COLS; col++)
                if (glyph[row] >> (MS_FONT_COLS - 1 - col) & 1)
                    fill_rect(context,
                              (struct ms_pixel_rect){x + col * text_scale, top + row * text_scale,
                                                     text_scale, text_scale},
                              MS_COLOR_WALL);
        x += MS_FONT_ADVANCE * text_scale;
    }
}

enum ms_status ms_rasterize_scene(const struct ms_scene *scene, struct ms_image **image,
                                  struct ms_error *error) {
    const struct ms_image *background = scene->background;
    /* An overlay uses only the color roles that precede the shades. */
    const bool has_palette = !background || (background->palette_size &&
                                             background->palette_size + MS_COLOR_FIRST_SHADE <=
                                                 MS_COUNT(background->palette));
    MS_TRY(ms_image_create(scene->size.height, scene->size.width, has_palette, image, error));
    struct raster_canvas raster = {scene, *image};
    if (!background) {
        /* The pixels start at 0, so this fills the image with the floor color. */
        (*image)->palette[0] = ms_unpack_rgb(scene->colors[MS_COLOR_FLOOR]);
        (*image)->palette_size = 1;
    } else if (has_palette) {
        memcpy((*image)->palette, background->palette, sizeof background->palette);
        (*image)->palette_size = background->palette_size;
    }
    if (background && scene->margin)
        fill_rect(&raster, (struct ms_pixel_rect){0, 0, scene->size.width, scene->size.height},
                  MS_COLOR_FLOOR);
    const struct ms_canvas canvas = {&raster, fill_rect, draw_polyline, draw_background, draw_text};
    if (ms_draw_scene(scene, &canvas)) return MS_OK;
    ms_free(*image);
    *image = nullptr;
    return ms_fail_out_of_memory(error);
}
