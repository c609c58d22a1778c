#include "vision/adaptive/morphology.h"

#include "image/leptonica.h"
#include <errno.h>

/* Multiplying by this gathers the low bits of 8 bytes into the top byte, in reverse order; or it
 * scatters the bits of one byte, reversed, to the high bits of 8 bytes. */
constexpr uint64_t BIT_TRANSPOSE_MULTIPLIER = 0x8040201008040201U;

enum ms_status ms_run_with_morphology(ms_arena_task *task, void *context, struct ms_error *error) {
    MS_TRY(ms_load_leptonica(error));
    ms_set_leptonica_quiet(true);
    errno = 0;
    const enum ms_status status = ms_run_with_arena(task, context, error);
    ms_set_leptonica_quiet(false);
    return status;
}

/* Destroys `operand`, and returns the `result` of an operation on it or aborts. With valid
 * arguments Leptonica fails only if memory runs out, which it sometimes reports only in errno. */
static PIX *check_result(struct ms_arena *arena, PIX *result, PIX *operand) {
    ms_leptonica.pixDestroy(&operand);
    if (result && errno != ENOMEM) return result;
    ms_leptonica.pixDestroy(&result);
    ms_arena_abort(arena);
}

/* A PIX stores the leftmost pixels of each 32-bit word in its high bits. */
static l_uint32 *get_pix_row(PIX *pix, int32_t row) {
    return ms_leptonica.pixGetData(pix) + (ptrdiff_t)row * ms_leptonica.pixGetWpl(pix);
}

/* `depth` is 8 bits per pixel, or 1 for a mask. */
static PIX *convert_to_pix(struct ms_arena *arena, struct ms_plane plane, int depth) {
    PIX *pix = check_result(arena, ms_leptonica.pixCreate(plane.cols, plane.rows, depth), nullptr);
    for (int32_t row = 0; row < plane.rows; row++) {
        const uint8_t *source = plane.pixels + ms_plane_get_index(plane, row, 0);
        l_uint32 *words = get_pix_row(pix, row);
        for (int32_t col = 0; depth == 8 && col < plane.cols; col += 4) {
            memcpy(&words[col / 4], source + col, 4);
            words[col / 4] = __builtin_bswap32(words[col / 4]);
        }
        for (int32_t col = 0; depth == 1 && col < plane.cols; col += 8) {
            uint64_t bytes;
            memcpy(&bytes, source + col, 8);
            bytes &= ms_make_low_mask(8 * (size_t)(plane.cols - col));
            words[col / 32] |= (l_uint32)(bytes * BIT_TRANSPOSE_MULTIPLIER >> 56)
                               << (24 - col % 32);
        }
    }
    return pix;
}

/* Copies the 1-bit `pix` to `mask`, and destroys it. `border` is a multiple of 32 pixels to skip.
 */
static void move_pix_to_mask(PIX *pix, int32_t border, struct ms_plane mask) {
    for (int32_t row = 0; row < mask.rows; row++) {
        const l_uint32 *words = get_pix_row(pix, row + border) + border / 32;
        for (int32_t col = 0; col < mask.cols; col += 8) {
            const uint64_t bits = words[col / 32] >> (24 - col % 32) & 0xFF,
                           bytes = (bits * BIT_TRANSPOSE_MULTIPLIER & 0x8080808080808080U) >> 7;
            memcpy(mask.pixels + ms_plane_get_index(mask, row, col), &bytes, 8);
        }
    }
    ms_leptonica.pixDestroy(&pix);
}

static struct ms_plane apply_gray_filter(struct ms_arena *arena, struct ms_plane plane,
                                         int32_t radius, PIX *(*filter)(PIX *, l_int32, l_int32)) {
    const struct ms_plane filtered = ms_plane_create_like(arena, plane);
    PIX *pix = convert_to_pix(arena, plane, 8);
    pix = check_result(arena, filter(pix, 2 * radius + 1, 2 * radius + 1), pix);
    for (int32_t row = 0; row < plane.rows; row++) {
        const l_uint32 *words = get_pix_row(pix, row);
        uint8_t *output = filtered.pixels + ms_plane_get_index(plane, row, 0);
        for (int32_t col = 0; col < plane.cols; col += 4)
            memcpy(output + col, &(l_uint32){__builtin_bswap32(words[col / 4])}, 4);
    }
    ms_leptonica.pixDestroy(&pix);
    return filtered;
}

struct ms_plane ms_dilate_gray(struct ms_arena *arena, struct ms_plane plane, int32_t radius) {
    return apply_gray_filter(arena, plane, radius, ms_leptonica.pixDilateGray);
}

struct ms_plane ms_close_gray(struct ms_arena *arena, struct ms_plane plane, int32_t radius) {
    return apply_gray_filter(arena, plane, radius, ms_leptonica.pixCloseGray);
}

uint16_t *ms_compute_distance_transform(struct ms_arena *arena, struct ms_plane mask) {
    uint16_t *distances = ms_arena_alloc(arena, ms_plane_get_size(mask), sizeof *distances);
    PIX *pix = convert_to_pix(arena, mask, 1);
    /* pixDistanceFunction() overwrites the outermost pixels, so add a border of whole words. */
    pix = check_result(arena, ms_leptonica.pixAddBorderGeneral(pix, 2, 2, 1, 1, 0), pix);
    ms_leptonica.pixInvert(pix, pix);
    pix = check_result(arena, ms_leptonica.pixDistanceFunction(pix, 8, 16, L_BOUNDARY_FG), pix);
    for (int32_t row = 0; row < mask.rows; row++) {
        const l_uint32 *words = get_pix_row(pix, row + 1) + 1;
        uint16_t *output = distances + ms_plane_get_index(mask, row, 0);
        for (int32_t col = 0; col < mask.cols; col += 2)
            memcpy(output + col, &(l_uint32){words[col / 2] << 16 | words[col / 2] >> 16}, 4);
    }
    ms_leptonica.pixDestroy(&pix);
    return distances;
}

struct ms_plane ms_dilate_mask(struct ms_arena *arena, struct ms_plane mask, int32_t radius) {
    /* A dilation takes time proportional to the radius, and a distance transform does not. */
    constexpr int32_t MAX_DIRECT_RADIUS = 80;
    const struct ms_plane dilated = ms_plane_create_like(arena, mask);
    if (radius > MAX_DIRECT_RADIUS) {
        const uint16_t *distances = ms_compute_distance_transform(arena, mask);
        for (size_t i = 0, size = ms_plane_get_size(mask); i < size; i++)
            dilated.pixels[i] = distances[i] <= radius;
        return dilated;
    }
    PIX *pix = convert_to_pix(arena, mask, 1);
    pix = check_result(
        arena, ms_leptonica.pixDilateBrick(nullptr, pix, 2 * radius + 1, 2 * radius + 1), pix);
    move_pix_to_mask(pix, 0, dilated);
    return dilated;
}

struct ms_plane ms_skeletonize(struct ms_arena *arena, struct ms_plane mask) {
    /* One word of padding, so that pixels at the image edge are thinned like interior pixels. */
    constexpr int32_t BORDER = 32;
    const struct ms_plane skeleton = ms_plane_create_like(arena, mask);
    PIX *pix = convert_to_pix(arena, mask, 1);
    pix = check_result(arena, ms_leptonica.pixAddBorder(pix, BORDER, 0), pix);
    pix = check_result(arena, ms_leptonica.pixThinConnected(pix, L_THIN_FG, 4, 0), pix);
    move_pix_to_mask(pix, BORDER, skeleton);
    return skeleton;
}
