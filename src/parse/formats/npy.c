/* The .npy format of numpy.save(): a signature, a version, the header size, the header as a Python
 * dictionary, and the values. */
#include "io/number.h"
#include "parse/formats/dialect.h"
#include "parse/tokenize/value.h"

#define SIGNATURE "\x93NUMPY"

constexpr uint32_t MAX_HEADER_SIZE = 10000; /* the limit of numpy.load() */
constexpr int64_t MAX_IMAGE_CHANNELS = 4;
constexpr size_t MAX_AXIS_COUNT = 64; /* the limit of NumPy 2 */

struct npy_array {
    int64_t maze_count, rows, cols, remaining_count;
    bool is_fortran_order, is_big_endian;
    char kind;   /* the dtype kind: b, i, u or f */
    size_t size; /* of one value, in bytes */
};

static bool detect_format(struct ms_input *input, const struct ms_read_options *, struct ms_line) {
    return ms_input_starts_with(input, SIGNATURE, strlen(SIGNATURE));
}

static enum ms_status require_bytes(struct ms_input *input, size_t size, struct ms_error *error) {
    MS_TRY(ms_input_fill(input, size, error));
    return ms_input_get_buffered_size(input) >= size
               ? MS_OK
               : ms_fail(error, MS_BAD_INPUT, "this .npy file is truncated");
}

/* Returns the text of `header` from the value of `key` onward, or an empty span. */
static struct ms_span find_header_value(struct ms_span header, const char *key) {
    const char *found = memmem(header.text, header.size, key, strlen(key));
    header =
        ms_span_skip(header, found ? (size_t)(found - header.text) + strlen(key) : header.size);
    return ms_span_strip(header, "'\": (", "");
}

/* True if `type` starts with a supported dtype, such as "<i8". */
static bool is_numeric_dtype(struct ms_span type) {
    if (type.size < 4 || !ms_is_byte_in_set(*type.text, "<>|")) return false;
    return type.text[1] != 'U' && !ms_is_digit(type.text[3]) &&
           ms_span_is_in_list((struct ms_span){type.text + 1, 2},
                              "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8");
}

/* True if the shape of `array` could be (height, width, channels) for an RGB or RGBA image. */
static bool has_image_shape(const struct npy_array *array) {
    const bool is_channel_count = array->cols <= MAX_IMAGE_CHANNELS && array->cols > 2;
    return is_channel_count && MS_MIN(array->maze_count, array->rows) > MAX_IMAGE_CHANNELS;
}

/* Parses the tuple `shape` into `dimensions`, without the axes of length 1 that a grid does not
 * need. Returns the number of axes, or 0 if the tuple is invalid or the array is empty. */
static size_t parse_shape(struct ms_span shape, int64_t dimensions[static MAX_AXIS_COUNT]) {
    size_t count = 0, kept_count = 0;
    for (; count < MAX_AXIS_COUNT && shape.size && ms_is_digit(*shape.text);
         shape = ms_span_strip(shape, "L, ", ""))
        ms_consume_digits(&shape, &dimensions[count++]);
    if (!shape.size || *shape.text != ')') return 0;
    for (size_t i = 0; i < count; i++) {
        if (!dimensions[i]) return 0;
        if (dimensions[i] != 1 || kept_count + count - i <= 2)
            dimensions[kept_count++] = dimensions[i];
    }
    return kept_count;
}

static enum ms_status parse_header(struct ms_span header, struct npy_array *array,
                                   struct ms_error *error) {
    const struct ms_span type = find_header_value(header, "descr");
    const struct ms_span order = find_header_value(header, "fortran_order");
    if (!is_numeric_dtype(type))
        return ms_fail(
            error, MS_BAD_INPUT,
            "this array has an unsupported dtype; save it with numpy.savetxt(NAME, ARRAY, fmt='%%s')");
    *array = (struct npy_array){.is_fortran_order = order.size && *order.text == 'T',
                                .is_big_endian = *type.text == '>',
                                .kind = type.text[1],
                                .size = (size_t)(type.text[2] - '0')};
    int64_t dimensions[MAX_AXIS_COUNT] = {};
    const size_t count = parse_shape(find_header_value(header, "shape"), dimensions);
    if (count != 2 && count != 3)
        return ms_fail(error, MS_BAD_INPUT,
                       "the shape of this array must be (rows, cols) or (count, rows, cols)");
    array->maze_count = array->remaining_count = count == 3 ? dimensions[0] : 1;
    array->rows = dimensions[count - 2];
    array->cols = dimensions[count - 1];
    if (array->is_fortran_order &&
        (double)array->maze_count * (double)array->rows * (double)array->cols >
            (double)MS_MAX_CELLS)
        return ms_fail(error, MS_OVER_LIMIT,
                       "in Fortran order, the limit of 2^32 cells is for the whole array");
    return ms_validate_size(array->rows, array->cols, error);
}

static enum ms_status read_header(struct ms_input *input, struct npy_array *array,
                                  struct ms_error *error) {
    /* The header size has 2 bytes in version 1, and 4 bytes in later versions. */
    constexpr size_t VERSION_OFFSET = 6;
    constexpr size_t SIZE_OFFSET = 8;
    uint32_t length = 0;
    MS_TRY(require_bytes(input, SIZE_OFFSET + sizeof length, error));
    const size_t preamble_size =
        SIZE_OFFSET + (ms_input_get_text(input)[VERSION_OFFSET] == 1 ? 2 : 4);
    memcpy(&length, ms_input_get_text(input) + SIZE_OFFSET, preamble_size - SIZE_OFFSET);
    if (length > MAX_HEADER_SIZE)
        return ms_fail(error, MS_BAD_INPUT, "this .npy file's header is too long");
    MS_TRY(require_bytes(input, preamble_size + length, error));
    MS_TRY(parse_header((struct ms_span){ms_input_get_text(input) + preamble_size, length}, array,
                        error));
    ms_input_consume(input, preamble_size + length, 0);
    return MS_OK;
}

MS_INLINE double decode_value(const struct npy_array *array, const char *bytes) {
    union {
        uint64_t bits;
        double float64;
        float float32;
        _Float16 float16;
    } value;
    const unsigned unused_bits = 64 - 8 * (unsigned)array->size;
    memcpy(&value, bytes, sizeof value); /* the input buffer is padded */
    value.bits = array->is_big_endian ? __builtin_bswap64(value.bits) >> unused_bits
                                      : value.bits << unused_bits >> unused_bits;
    if (array->kind == 'f' && array->size == sizeof value.float16) return (double)value.float16;
    if (array->kind == 'f') return unused_bits ? value.float32 : value.float64;
    return array->kind == 'i' ? (double)((int64_t)(value.bits << unused_bits) >> unused_bits)
                              : (double)value.bits;
}

/* `array` is passed by value, so that the compiler can unswitch the loop on its dtype. */
static void decode_values(struct npy_array array, const char *bytes, size_t stride, size_t count,
                          double *values) {
    for (size_t i = 0; i < count; i++)
        values[i] = decode_value(&array, bytes + i * stride);
}

static enum ms_status add_row(const struct npy_array *array, const char *bytes, size_t stride,
                              const struct ms_read_options *options, struct ms_grid_builder *grid,
                              struct ms_error *error) {
    MS_TRY(ms_grid_builder_begin_row(grid, (size_t)array->cols, error));
    for (size_t col = 0, count; col < (size_t)array->cols; col += count) {
        double values[64];
        count = MS_MIN((size_t)array->cols - col, MS_COUNT(values));
        decode_values(*array, bytes + col * stride, stride, count, values);
        MS_TRY(ms_put_numbers(grid, col, values, count, (struct ms_source_location){}, options,
                              error));
    }
    return ms_grid_builder_end_rows(grid, 1, (size_t)array->cols, (uint64_t)grid->rows, error);
}

static enum ms_status read_rows(struct ms_input *input, const struct npy_array *array,
                                const struct ms_read_options *options, struct ms_grid_builder *grid,
                                struct ms_error *error) {
    const size_t rows = (size_t)array->rows, cols = (size_t)array->cols;
    if (!array->is_fortran_order) {
        for (size_t row = 0; row < rows; row++, ms_input_consume(input, cols * array->size, 0)) {
            MS_TRY(require_bytes(input, cols * array->size, error));
            MS_TRY(add_row(array, ms_input_get_text(input), array->size, options, grid, error));
        }
        return MS_OK;
    }
    /* In Fortran order the mazes are interleaved: each starts one value after the previous one. */
    const size_t row_stride = array->size * (size_t)array->maze_count,
                 extent = row_stride * (rows * cols - 1) + array->size;
    MS_TRY(require_bytes(input, extent, error));
    for (size_t row = 0; row < rows; row++)
        MS_TRY(add_row(array, ms_input_get_text(input) + row * row_stride, rows * row_stride,
                       options, grid, error));
    ms_input_consume(input, array->remaining_count > 1 ? array->size : extent, 0);
    return MS_OK;
}

/* True if the plane at `index` of the buffered `values` has a single 1, and is otherwise 0. */
static bool is_one_hot(const struct npy_array *array, const char *values, size_t index) {
    const size_t cell_count = (size_t)(array->rows * array->cols);
    const size_t stride = array->size * (array->is_fortran_order ? (size_t)array->maze_count : 1);
    values += index * array->size * (array->is_fortran_order ? 1 : cell_count);
    size_t one_count = 0;
    for (size_t i = 0; i < cell_count && one_count < 2; i++) {
        const double value = decode_value(array, values + i * stride);
        if (value != 0 && value != 1) return false;
        one_count += value == 1;
    }
    return one_count == 1;
}

/* Fails if the planes of `array` may be the channels of one maze: walls, start and goal. */
static enum ms_status check_one_hot_planes(struct ms_input *input, const struct npy_array *array,
                                           struct ms_error *error) {
    /* In bytes; much larger than a one-hot encoded maze in a training set. */
    constexpr size_t MAX_BUFFERED_SIZE = 1 << 26;
    if (array->maze_count < 2 || array->maze_count > MAX_IMAGE_CHANNELS) return MS_OK;
    const size_t plane_count = (size_t)array->maze_count,
                 size = plane_count * (size_t)(array->rows * array->cols) * array->size;
    if (size > MAX_BUFFERED_SIZE || !ms_input_has_bytes(input, size)) return MS_OK;
    size_t one_hot_count = 0;
    for (size_t i = 0; i < plane_count; i++)
        one_hot_count += is_one_hot(array, ms_input_get_text(input), i);
    if (2 * one_hot_count < plane_count) return MS_OK;
    return ms_fail(
        error, MS_BAD_INPUT,
        "a single 1 in %zu of the %zu planes of this array may mark an endpoint; save the plane of walls alone, or use --input=npy if each plane is a maze",
        one_hot_count, plane_count);
}

static enum ms_status open_array(struct ms_input *input, const struct ms_read_options *options,
                                 struct ms_error *error) {
    struct npy_array *array = input->format_state = ms_alloc(sizeof *array);
    if (!array) return ms_fail_out_of_memory(error);
    MS_TRY(read_header(input, array, error));
    if (options->dialect) return MS_OK;
    if (has_image_shape(array))
        return ms_fail(
            error, MS_BAD_INPUT,
            "this array has the shape of an image with %d channels; save one channel, or use --input=npy if it contains narrow mazes",
            (int)array->cols);
    return check_one_hot_planes(input, array, error);
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *options,
                                struct ms_parse_result *result, struct ms_error *error) {
    if (!input->format_state) MS_TRY(open_array(input, options, error));
    struct npy_array *array = input->format_state;
    if (!(result->grid = ms_grid_builder_create(' '))) return ms_fail_out_of_memory(error);
    result->grid->float_size = array->kind == 'f' ? array->size : 0;
    MS_TRY(read_rows(input, array, options, result->grid, error));
    if (--array->remaining_count) return MS_OK;
    ms_free(array);
    input->format_state = nullptr;
    MS_TRY(ms_input_fill(input, 1, error));
    return ms_input_get_buffered_size(input)
               ? ms_fail(error, MS_BAD_INPUT,
                         "this .npy file has data after the array; save one array per file")
               : MS_OK;
}

const struct ms_dialect ms_dialect_npy = {
    .info = {"npy", "a NumPy array: one maze, or a stack of them"},
    .is_binary = true,
    .detect = detect_format,
    .read = read_maze,
};
