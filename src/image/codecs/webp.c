/* WebP decoding through libwebp's animation decoder, which reads a still image as one frame. The
 * functions named Internal are those that the inline wrappers in its headers call. */
#include "image/codecs/codecs.h"
#include "image/codecs/decoding.h"
#include "image/shared_library.h"
#include <errno.h>
#include <webp/demux.h>

#define WEBP_FUNCTIONS(X)                                                                          \
    X(WebPAnimDecoderDelete)                                                                       \
    X(WebPAnimDecoderGetDemuxer)                                                                   \
    X(WebPAnimDecoderGetNext)                                                                      \
    X(WebPAnimDecoderNewInternal)                                                                  \
    X(WebPDemuxGetFrame) X(WebPDemuxReleaseIterator) X(WebPGetFeaturesInternal)
MS_DEFINE_LIBRARY(webp, MS_WEBP_SONAME, WEBP_FUNCTIONS);

static enum ms_status report_error(struct ms_error *error) {
    return ms_fail_decoding(error, "WebP", "the file is truncated or corrupt");
}

static bool read_features(WebPData data, WebPBitstreamFeatures *features) {
    return webp.WebPGetFeaturesInternal(data.bytes, data.size, features,
                                        WEBP_DECODER_ABI_VERSION) == VP8_STATUS_OK;
}

/* Returns whether frame 1 uses lossy compression. An animation stores the compression method per
 * frame, not in its header. */
static bool is_first_frame_lossy(const WebPAnimDecoder *decoder) {
    constexpr int LOSSY_FORMAT = 1;
    WebPIterator frame;
    WebPBitstreamFeatures features;
    const bool is_lossy =
        webp.WebPDemuxGetFrame(webp.WebPAnimDecoderGetDemuxer(decoder), 1, &frame) &&
        read_features(frame.fragment, &features) && features.format == LOSSY_FORMAT;
    webp.WebPDemuxReleaseIterator(&frame);
    return is_lossy;
}

enum ms_status ms_decode_webp(const uint8_t *data, size_t size, struct ms_image **image,
                              struct ms_error *error) {
    MS_TRY(ms_load_library(&webp_library, error));
    errno = 0;
    const WebPData file = {data, size};
    WebPBitstreamFeatures canvas;
    if (!read_features(file, &canvas)) return report_error(error);
    MS_TRY(ms_check_header_size(canvas.height, canvas.width, error));
    /* The default options select RGBA. */
    WebPAnimDecoder *decoder =
        webp.WebPAnimDecoderNewInternal(&file, nullptr, WEBP_DEMUX_ABI_VERSION);
    uint8_t *rgba;
    int timestamp;
    const enum ms_status status =
        decoder && webp.WebPAnimDecoderGetNext(decoder, &rgba, &timestamp)
            ? ms_image_create_from_rgba(rgba, canvas.height, canvas.width, image, error)
            : report_error(error);
    if (status == MS_OK) (*image)->is_lossy = is_first_frame_lossy(decoder);
    webp.WebPAnimDecoderDelete(decoder);
    return status;
}
