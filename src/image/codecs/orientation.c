#include "image/codecs/orientation.h"

#include "image/shared_library.h"
#include "util/memory.h"
#include <errno.h>
#include <libexif/exif-data.h>
#include <string.h>

#define EXIF_FUNCTIONS(X)                                                                          \
    X(exif_content_get_entry)                                                                      \
    X(exif_data_get_byte_order) X(exif_data_new_from_data) X(exif_data_unref) X(exif_get_short)
MS_DEFINE_LIBRARY(libexif, MS_EXIF_SONAME, EXIF_FUNCTIONS);

/* The range of the EXIF orientation tag. */
constexpr unsigned UPRIGHT_ORIENTATION = 1;
constexpr unsigned MAX_ORIENTATION = 8;

/* Returns the EXIF orientation, or UPRIGHT_ORIENTATION if the tag is absent or out of range. */
static unsigned read_orientation(const uint8_t *data, size_t size) {
    ExifData *exif = libexif.exif_data_new_from_data(data, (unsigned)size);
    const ExifEntry *entry =
        exif ? libexif.exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION)
             : nullptr;
    const unsigned orientation =
        entry && entry->size >= 2
            ? libexif.exif_get_short(entry->data, libexif.exif_data_get_byte_order(exif))
            : 0;
    libexif.exif_data_unref(exif);
    return orientation && orientation <= MAX_ORIENTATION ? orientation : UPRIGHT_ORIENTATION;
}

/* Replaces *image with an upright copy. */
static enum ms_status apply_orientation(unsigned orientation, struct ms_image **image,
                                        struct ms_error *error) {
    /* Bit n of each mask is set if orientation n needs the operation. */
    constexpr unsigned TRANSPOSE_MASK = 0x1E0;
    constexpr unsigned FLIP_ROWS_MASK = 0xD8;
    constexpr unsigned FLIP_COLS_MASK = 0x18C;
    constexpr ptrdiff_t BLOCK_WIDTH = 32; /* columns per pass, to keep a transposition in cache */
    const struct ms_image *stored = *image;
    const bool transposes = 1U << orientation & TRANSPOSE_MASK,
               flips_rows = 1U << orientation & FLIP_ROWS_MASK,
               flips_cols = 1U << orientation & FLIP_COLS_MASK;
    const ptrdiff_t stored_row_step = flips_rows ? -stored->cols : stored->cols,
                    stored_col_step = flips_cols ? -1 : 1,
                    origin = (flips_rows ? (ptrdiff_t)(stored->rows - 1) * stored->cols : 0) +
                             (flips_cols ? stored->cols - 1 : 0),
                    row_step = transposes ? stored_col_step : stored_row_step,
                    col_step = transposes ? stored_row_step : stored_col_step;
    struct ms_image *upright;
    MS_TRY(ms_image_create(transposes ? stored->cols : stored->rows,
                           transposes ? stored->rows : stored->cols, false, &upright, error));
    for (ptrdiff_t left = 0; left < upright->cols; left += BLOCK_WIDTH)
        for (ptrdiff_t row = 0; row < upright->rows; row++)
            for (ptrdiff_t col = left; col < MS_MIN(left + BLOCK_WIDTH, upright->cols); col++)
                memcpy(upright->pixels + 3 * (row * upright->cols + col),
                       stored->pixels + 3 * (origin + row * row_step + col * col_step), 3);
    upright->is_lossy = stored->is_lossy;
    ms_free(*image);
    *image = upright;
    return MS_OK;
}

enum ms_status ms_apply_exif_orientation(const uint8_t *data, size_t size, struct ms_image **image,
                                         struct ms_error *error) {
    MS_TRY(ms_load_library(&libexif_library, error));
    errno = 0; /* libexif omits the tags that it cannot allocate, and reports no error */
    const unsigned orientation = read_orientation(data, size);
    if (errno == ENOMEM) return ms_fail_out_of_memory(error);
    return orientation == UPRIGHT_ORIENTATION ? MS_OK
                                              : apply_orientation(orientation, image, error);
}
