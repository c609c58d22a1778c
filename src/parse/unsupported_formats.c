#include "parse/unsupported_formats.h"

#include "util/text.h"
#include <string.h>

/* True if the first member of the zip archive in `input` is named *.npy. */
static bool has_npy_member(struct ms_input *input) {
    constexpr size_t NAME_LENGTH_OFFSET = 26; /* in the local file header */
    constexpr size_t NAME_OFFSET = 30;
    if (!ms_input_has_bytes(input, NAME_OFFSET)) return false;
    uint16_t length;
    memcpy(&length, ms_input_get_text(input) + NAME_LENGTH_OFFSET, sizeof length);
    return ms_input_has_bytes(input, NAME_OFFSET + length) &&
           memcmp(ms_input_get_text(input) + NAME_OFFSET + length - 4, ".npy", 4) == 0;
}

static const struct unsupported_format {
    const char *signature, *description;
    const char *command_prefix,
        *command_suffix;                     /* around the file name in the conversion command */
    bool (*matches)(struct ms_input *input); /* an optional test after the signature */
} formats[] = {
    {"\x1F\x8B", "compressed with gzip", "gzip -dc", "| mazesolve"},
    {"BZh", "compressed with bzip2", "bzip2 -dc", "| mazesolve"},
    {"\xFD"
     "7zXZ",
     "compressed with xz", "xz -dc", "| mazesolve"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd", "zstd -dc", "| mazesolve"},
    {"%PDF-", "a PDF", "pdftoppm -png -r 200 -singlefile", "| mazesolve"},
    {"<svg", "an SVG drawing", "rsvg-convert -b white -z 2", "| mazesolve"},
    {"<?xml", "SVG, or other XML", "rsvg-convert -b white -z 2", "| mazesolve"},
    {"<!DOCTYPE svg", "an SVG drawing", "rsvg-convert -b white -z 2", "| mazesolve"},
    {"PK\x03\x04", "a NumPy .npz archive", "unzip -p", "| mazesolve", has_npy_member},
    {"PK\x03\x04", "an xlsx or ods spreadsheet, or another zip archive",
     "libreoffice --headless --convert-to csv", "(or unzip it)"},
    {"\xD0\xCF\x11\xE0", "an xls spreadsheet", "libreoffice --headless --convert-to csv", ""},
};

/* Returns `name` if it needs no shell quoting and fits in a message, and otherwise "FILE". */
static const char *get_shell_safe_name(const char *name) {
    constexpr size_t MAX_LENGTH = 200;
    if (!name || *name == '-' || strlen(name) > MAX_LENGTH) return "FILE";
    for (const char *c = name; *c; c++)
        if (!ms_is_ascii_letter(*c) && !ms_is_digit(*c) && !ms_is_byte_in_set(*c, "._/-"))
            return "FILE";
    return name;
}

enum ms_status ms_reject_unsupported_format(struct ms_input *input, const char *file_name,
                                            struct ms_error *error) {
    for (const struct unsupported_format *format = formats; format < formats + MS_COUNT(formats);
         format++)
        if (ms_input_starts_with(input, format->signature, strlen(format->signature)) &&
            (!format->matches || format->matches(input)))
            return ms_fail(error, MS_BAD_INPUT, "this is %s; convert it first: %s %s %s",
                           format->description, format->command_prefix,
                           get_shell_safe_name(file_name), format->command_suffix);
    return MS_OK;
}
