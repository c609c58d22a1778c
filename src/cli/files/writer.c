#include "files/writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool open_printer(const char *path, struct writer *writer) {
    const struct ms_format_info *format = writer->format;
    struct ms_error error;
    writer->has_records = writer->has_rejection = false;
    if (!open_output(path, &writer->output)) return false;
    const struct ms_sample_format *like = writer->options.like;
    if (like && ms_sample_format_get_info(like)->is_binary && isatty(writer->output.fd))
        print_message("the sample is binary, and would garble the terminal; give -o FILE");
    else if (format->is_binary && isatty(writer->output.fd))
        print_message(
            "the %s format is binary, and would garble the terminal; write it to a file with -o FILE.%s",
            format->name, format->extension);
    else if (check_status(ms_printer_open(format, get_output_sink(&writer->output),
                                          &writer->options, &writer->printer, &error),
                          &error))
        return true;
    close_output(&writer->output, false);
    return false;
}

bool open_writer(const char *path, const struct ms_format_info *format,
                 const struct ms_print_options *options, struct writer *writer) {
    *writer = (struct writer){.format = format};
    if (options) writer->options = *options;
    return open_printer(path, writer);
}

/* Returns the % of the last %d or %03d in `path`, or nullptr. */
static const char *find_number_placeholder(const char *path) {
    const char *percent = path ? strrchr(path, '%') : nullptr;
    const size_t digit_count = percent ? strspn(percent + 1, "0123456789") : 0;
    return percent && digit_count <= 2 && percent[digit_count + 1] == 'd' ? percent : nullptr;
}

static bool open_next_numbered_file(struct writer *writer) {
    struct numbered_files *files = &writer->files;
    const char *percent = find_number_placeholder(files->pattern);
    char *conversion;
    const int width = (int)strtol(percent + 1, &conversion, 10);
    snprintf(files->path, sizeof files->path, "%.*s%0*" PRIu64 "%s",
             (int)(percent - files->pattern), files->pattern, width, files->maze_count + 1,
             conversion + 1);
    return open_printer(files->path, writer);
}

bool open_maze_writer(const char *path, const struct ms_format_info *format,
                      const struct ms_print_options *options, struct writer *writer) {
    if (options->heat_map && !format->is_graphical)
        return fail_with("--heat shades an image; give -o FILE.png or FILE.svg");
    if (!find_number_placeholder(path)) return open_writer(path, format, options, writer);
    *writer = (struct writer){{path}, format, *options};
    return open_next_numbered_file(writer);
}

bool begin_maze(struct writer *writer) {
    const bool needs_next_file = writer->files.pattern && writer->files.maze_count;
    if (needs_next_file &&
        (close_writer(writer, EXIT_OK) != EXIT_OK || !open_next_numbered_file(writer))) {
        writer->printer = nullptr;
        writer->output = (struct output){.fd = STDOUT_FILENO};
        writer->has_failed = true;
        return false;
    }
    writer->files.maze_count++;
    return true;
}

enum exit_code check_printed(struct writer *writer, enum ms_status status, const char *source,
                             const struct ms_error *error) {
    writer->has_records |= status == MS_OK;
    if (status == MS_OK) return EXIT_OK;
    if (writer->has_failed) return EXIT_ERROR;
    writer->has_failed = status != MS_BAD_ARGUMENT;
    writer->has_rejection = true;
    print_library_error(status == MS_IO_FAILED ? writer->output.name : source, error);
    return writer->has_failed ? EXIT_ERROR : EXIT_SKIPPED;
}

void flush_writer(struct writer *writer) {
    struct ms_error error;
    if (writer && writer->printer) (void)ms_printer_flush(writer->printer, &error);
}

/* True if `writer` printed no records, no error occurred, and the output is not numbered. A
 * numbered output without records creates no file. */
static bool is_empty_list(const struct writer *writer, enum exit_code code) {
    const bool has_error = writer->has_rejection || writer->has_failed || is_error(code);
    return !has_error && !writer->has_records && !writer->files.pattern;
}

enum exit_code close_writer(struct writer *writer, enum exit_code code) {
    struct ms_error error;
    if (is_empty_list(writer, code) && writer->format->is_graphical)
        code = print_error("there is no maze to draw in the %s format", writer->format->name);
    const bool has_content = writer->has_records || is_empty_list(writer, code);
    const enum ms_status status = ms_printer_close(writer->printer, &error);
    if (status != MS_OK)
        code = combine_exit_codes(code, check_printed(writer, status, nullptr, &error));
    if (writer->has_failed) code = EXIT_ERROR;
    return close_output(&writer->output, has_content && !writer->has_failed) ? code : EXIT_ERROR;
}
