#include "parse/line_art/strokes.h"

#include "parse/line_art/drawing.h"

static char convert_non_ascii(uint32_t character) {
    switch (character) {
    case 0xA0: return ' ';
    case U'─':
    case U'━':
    case U'═':
    case U'±': /* printed for a route over an underscore */
    case U'–':
    case U'—': return MS_STROKE_HORIZONTAL;
    case U'│':
    case U'┃':
    case U'║':
    case U'¦': return MS_STROKE_VERTICAL;
    default:
        return (character >= U'┌' && character <= U'╿') || character == U'·' ? MS_STROKE_POST
                                                                             : MS_STROKE_UNKNOWN;
    }
}

/* The counts of a chunk of this size fit in single bytes, which vectorize best. */
constexpr size_t CHUNK_SIZE = 240;

/* The fast path: writes one byte for each character of `text`, and returns their number. Returns 0
 * unless all are ASCII or light box drawing (U+2500, U+2502, U+250C to U+253F, U+2574 to U+257F).
 */
static size_t convert_light_box_drawing(const uint8_t *text, size_t size, char *bytes) {
    uint8_t strokes[CHUNK_SIZE], unmatched_bytes = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t lead = text[i], second = text[i + 1], third = text[i + 2];
        const uint8_t is_light =
            (lead == 0xE2) & (((second == 0x94) & ((third == 0x80) | (third == 0x82) |
                                                   ((third >= 0x8C) & (third < 0xC0)))) |
                              ((second == 0x95) & (third >= 0xB4) & (third < 0xC0)));
        const uint8_t stroke = third == 0x80   ? MS_STROKE_HORIZONTAL
                               : third == 0x82 ? MS_STROKE_VERTICAL
                                               : MS_STROKE_POST;
        strokes[i] = is_light ? stroke : lead;
        unmatched_bytes = (uint8_t)(unmatched_bytes + (lead >= 0x80) - 3 * is_light);
    }
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        bytes[count] = (char)strokes[i];
        count += strokes[i] < 0x80;
    }
    return unmatched_bytes ? 0 : count;
}

static size_t convert_characters(struct ms_span text, char *bytes) {
    size_t count = 0;
    while (text.size) {
        const uint32_t character = ms_span_consume_code_point(&text);
        bytes[count++] = (char)(character < 0x80 ? (int)character : convert_non_ascii(character));
    }
    return count;
}

/* Consumes a chunk of whole characters from *rest, writes one byte for each, and returns their
 * number. */
static size_t convert_next_chunk(struct ms_span *rest, char *bytes) {
    const uint8_t *text = (const uint8_t *)rest->text;
    size_t size = MS_MIN(rest->size, CHUNK_SIZE);
    for (int i = 0; i < 3 && size < rest->size && ms_is_utf8_continuation(rest->text[size]); i++)
        size--;
    uint8_t combined_bits = 0;
    for (size_t i = 0; i < size; i++)
        combined_bits |= text[i];
    size_t count = size;
    if (combined_bits < 0x80)
        memcpy(bytes, text, size);
    else if (!(count = convert_light_box_drawing(text, size, bytes)))
        count = convert_characters((struct ms_span){rest->text, size}, bytes);
    *rest = ms_span_skip(*rest, size);
    return count;
}

/* Replaces '_' and '=' in `strokes` with MS_STROKE_HORIZONTAL, and adds the strokes to `counts`. */
static void normalize_and_count(char *strokes, size_t count, struct ms_stroke_counts *counts) {
    uint8_t underscores = 0, horizontal = 0, vertical = 0, posts = 0, spaces = 0;
    for (size_t i = 0; i < count; i++) {
        const char stroke =
            (char)((strokes[i] == '_') != (strokes[i] == '=') ? MS_STROKE_HORIZONTAL : strokes[i]);
        underscores = (uint8_t)(underscores + (strokes[i] == '_'));
        horizontal = (uint8_t)(horizontal + (stroke == MS_STROKE_HORIZONTAL));
        vertical = (uint8_t)(vertical + (stroke == MS_STROKE_VERTICAL));
        posts = (uint8_t)(posts + (stroke == MS_STROKE_POST));
        spaces = (uint8_t)(spaces + (stroke == ' '));
        strokes[i] = stroke;
    }
    for (size_t i = 0; !counts->first && i < count; i++)
        if (strokes[i] != ' ') counts->first = strokes[i];
    counts->underscores += underscores;
    counts->horizontal += horizontal;
    counts->vertical += vertical;
    counts->posts += posts;
    counts->other += count - horizontal - vertical - posts - spaces;
}

size_t ms_convert_to_strokes(struct ms_span text, char *strokes, struct ms_stroke_counts *counts) {
    size_t length = 0;
    for (*counts = (struct ms_stroke_counts){}; text.size;) {
        char scratch[CHUNK_SIZE], *chunk = strokes ? strokes + length : scratch;
        const size_t chunk_length = convert_next_chunk(&text, chunk);
        normalize_and_count(chunk, chunk_length, counts);
        length += chunk_length;
    }
    return length;
}
