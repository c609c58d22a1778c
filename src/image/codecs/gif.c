/* GIF decoding through giflib's sequential API, which can stop after the first frame. */
#include "image/codecs/byte_stream.h"
#include "image/codecs/codecs.h"
#include "image/codecs/decoding.h"
#include "util/memory.h"
#include <errno.h>
#include <gif_lib.h>

static int read_bytes(GifFileType *gif, GifByteType *buffer, int size) {
    return (int)ms_byte_stream_read(gif->UserData, buffer, (size_t)size);
}

static enum ms_status report_error(int code, struct ms_error *error) {
    const char *message = GifErrorString(code);
    return ms_fail_decoding(error, "GIF", message ? message : "the file is corrupt");
}

/* Reads an extension block. If it is a graphics control block, stores it in `control`. */
static bool read_extension(GifFileType *gif, GraphicsControlBlock *control) {
    int code;
    GifByteType *block; /* its first byte is its length */
    if (!DGifGetExtension(gif, &code, &block)) return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE &&
        !DGifExtensionToGCB(block[0], block + 1, control))
        return false;
    while (block)
        if (!DGifGetExtensionNext(gif, &block)) return false;
    return true;
}

/* Reads up to the pixels of the first frame, whose descriptor is then gif->Image. */
static enum ms_status read_frame_header(GifFileType *gif, GraphicsControlBlock *control,
                                        struct ms_error *error) {
    for (GifRecordType type; DGifGetRecordType(gif, &type);) {
        if (type == TERMINATE_RECORD_TYPE) return report_error(D_GIF_ERR_NO_IMAG_DSCR, error);
        if (type == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(gif)) return MS_OK;
        if (type != EXTENSION_RECORD_TYPE || !read_extension(gif, control)) break;
    }
    return report_error(gif->Error, error);
}

/* Reads the color indexes of the frame into `frame`, which has its size. */
static bool read_rows(GifFileType *gif, struct ms_image *frame) {
    static const struct {
        int32_t first_row, step;
    } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}}; /* passes 1 to 4 are interlaced */
    const bool is_interlaced = gif->Image.Interlace;
    for (size_t pass = is_interlaced; pass < (is_interlaced ? MS_COUNT(passes) : 1); pass++)
        for (int32_t row = passes[pass].first_row; row < frame->rows; row += passes[pass].step)
            if (!DGifGetLine(gif, frame->pixels + (size_t)row * (size_t)frame->cols, frame->cols))
                return false;
    return true;
}

/* Replaces the frame *image with a canvas of `rows` by `cols` pixels that contains it, and is
 * transparent elsewhere. Transparency may require a 257th color, so the canvas has no palette. */
static enum ms_status place_frame(const GifImageDesc *descriptor, const uint8_t *alphas,
                                  int32_t rows, int32_t cols, struct ms_image **image,
                                  struct ms_error *error) {
    MS_AUTO_FREE struct ms_image *frame = *image;
    *image = nullptr;
    MS_AUTO_FREE uint8_t *rgba = ms_alloc(4 * (size_t)rows * (size_t)cols);
    if (!rgba) return ms_fail_out_of_memory(error);
    const uint8_t *index = frame->pixels;
    for (ptrdiff_t row = descriptor->Top; row < descriptor->Top + frame->rows; row++) {
        uint8_t *pixel = rgba + 4 * (row * cols + descriptor->Left);
        for (int32_t col = 0; col < frame->cols; col++, index++, pixel += 4) {
            memcpy(pixel, &frame->palette[*index], sizeof(struct ms_rgb));
            pixel[3] = alphas[*index];
        }
    }
    return ms_image_create_from_rgba(rgba, rows, cols, image, error);
}

static enum ms_status read_first_frame(GifFileType *gif, struct ms_image **image,
                                       struct ms_error *error) {
    MS_TRY(ms_check_header_size(gif->SHeight, gif->SWidth, error));
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    MS_TRY(read_frame_header(gif, &control, error));
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *colors = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!colors) return report_error(D_GIF_ERR_NO_COLOR_MAP, error);
    if (!frame->Height || !frame->Width) return report_error(D_GIF_ERR_NO_IMAG_DSCR, error);
    const int32_t rows = MS_MAX(gif->SHeight, frame->Top + frame->Height),
                  cols = MS_MAX(gif->SWidth, frame->Left + frame->Width);
    MS_TRY(ms_check_header_size(rows, cols, error));
    MS_TRY(ms_image_create(frame->Height, frame->Width, true, image, error));
    if (!read_rows(gif, *image)) return report_error(gif->Error, error);

    (*image)->palette_size = (size_t)colors->ColorCount;
    for (int i = 0; i < colors->ColorCount; i++)
        (*image)->palette[i] =
            (struct ms_rgb){colors->Colors[i].Red, colors->Colors[i].Green, colors->Colors[i].Blue};
    ms_image_extend_palette(*image);
    uint8_t alphas[MS_COUNT((*image)->palette)];
    for (size_t i = 0; i < sizeof alphas; i++)
        alphas[i] = (int)i == control.TransparentColor ? 0 : UINT8_MAX;
    if (rows != frame->Height || cols != frame->Width)
        return place_frame(frame, alphas, rows, cols, image, error);
    if (control.TransparentColor != NO_TRANSPARENT_COLOR)
        ms_image_composite_palette(*image, alphas, sizeof alphas);
    return MS_OK;
}

enum ms_status ms_decode_gif(const uint8_t *data, size_t size, struct ms_image **image,
                             struct ms_error *error) {
    struct ms_byte_stream stream = {data, size};
    int code = 0;
    errno = 0;
    GifFileType *gif = DGifOpen(&stream, read_bytes, &code);
    if (!gif) return report_error(code, error);
    const enum ms_status status = read_first_frame(gif, image, error);
    DGifCloseFile(gif, &code);
    return status;
}
