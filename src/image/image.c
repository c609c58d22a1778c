#include "image/image.h"

#include "util/memory.h"
#include <inttypes.h>

enum ms_status ms_check_image_size(int64_t rows, int64_t cols, struct ms_error *error) {
    if (!cols || rows <= MS_MAX_PIXELS / cols) return MS_OK;
    return ms_fail(error, MS_OVER_LIMIT, "%" PRId64 "x%" PRId64 " exceeds the limit of %d pixels",
                   rows, cols, MS_MAX_PIXELS);
}

enum ms_status ms_image_create(int64_t rows, int64_t cols, bool is_paletted,
                               struct ms_image **image, struct ms_error *error) {
    constexpr size_t PADDING = 64; /* bytes; allows a vector load at the last pixel */
    MS_TRY(ms_check_image_size(rows, cols, error));
    *image = ms_alloc(sizeof **image + (size_t)(rows * cols) * (is_paletted ? 1 : 3) + PADDING);
    if (!*image) return ms_fail_out_of_memory(error);
    (*image)->rows = (int32_t)rows;
    (*image)->cols = (int32_t)cols;
    (*image)->palette_size = is_paletted ? MS_COUNT((*image)->palette) : 0;
    return MS_OK;
}
