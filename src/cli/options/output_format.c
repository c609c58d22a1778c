#include "options/output_format.h"

#include <string.h>
#include <strings.h>

const char *get_extension(const char *path) {
    const char *dot = path ? strrchr(path, '.') : nullptr;
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

/* True if `extension` denotes a file format for which plain text would be invalid content. */
static bool implies_file_format(const char *extension) {
    static const char *const extensions[] = {
        "png", "jpg",  "jpeg", "gif",  "bmp",  "webp", "tif",  "tiff", "pbm", "pgm",  "ppm",
        "pnm", "heic", "avif", "ico",  "svg",  "pdf",  "eps",  "ps",   "mp4", "webm", "mov",
        "avi", "mkv",  "apng", "html", "htm",  "xml",  "json", "yaml", "yml", "csv",  "tsv",
        "xls", "xlsx", "ods",  "doc",  "docx", "odt",  "pptx", "npy",  "npz", "mat",  "maz",
        "dxf", "stl",  "zip",  "gz",   "bz2",  "xz",   "zst",  "tar"};
    for (size_t i = 0; i < COUNT(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0) return true;
    return false;
}

static const struct ms_format_info *find_format_by_extension(const struct settings *settings) {
    const enum ms_record_kind record_kind = settings->command->record_kind;
    const char *extension = get_extension(settings->output);
    if (strcasecmp(extension, "jsonl") == 0) extension = "json";
    const struct ms_format_info *format;
    for (size_t i = 0; (format = ms_format_at(record_kind, i)); i++)
        if (format->extension && strcasecmp(extension, format->extension) == 0) return format;
    if (!implies_file_format(extension)) return ms_format_at(record_kind, 0);
    print_message("cannot write a .%s file here; see the formats in --help", extension);
    return nullptr;
}

const struct ms_format_info *choose_format(const struct settings *settings) {
    const struct ms_format_info *text = ms_format_at(MS_PRINT_MAZES, 0);
    /* With --like, the sample determines the maze format, and the extension is ignored. */
    if (settings->like && settings->command->record_kind == MS_PRINT_MAZES) {
        if (!settings->format) return text;
        print_message("--like and --format both set the format; give only one");
        return nullptr;
    }
    if (settings->format) return settings->format;
    const struct ms_format_info *format = find_format_by_extension(settings);
    if (format != text || !settings->cell_sizes.count) return format;
    struct ms_error error;
    return check_status(ms_format_find(MS_PRINT_MAZES, "lines", &format, &error), &error) ? format
                                                                                          : nullptr;
}

struct ms_print_options get_print_options(const struct settings *settings) {
    return (struct ms_print_options){.timed = settings->is_timed,
                                     .show_names = settings->operands.count > 1,
                                     .scale = (int32_t)settings->scale,
                                     .heat_map = settings->has_heat_map};
}
