/* Encodes text and binary data for embedding in XML and HTML. */
#pragma once

#include "io/output.h"

/* Writes untrusted `text` as element content or as a double-quoted attribute value. */
void ms_out_escaped(struct ms_output *out, const char *text);

/* All output between these two calls is escaped; it must already be free of control characters.
 * `saved_sink` holds the original sink in the meantime. */
void ms_begin_escaping(struct ms_output *out, struct ms_sink *saved_sink);
void ms_end_escaping(struct ms_output *out, const struct ms_sink *saved_sink);

/* Writes `bytes` as padded base64 (RFC 4648), without line breaks. */
void ms_out_base64(struct ms_output *out, const uint8_t *bytes, size_t size);
