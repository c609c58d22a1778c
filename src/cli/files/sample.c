#include "files/sample.h"

#include "files/inputs.h"

/* Returns the read options for the sample: those of `settings` if no other file is read, and
 * otherwise the defaults. */
static struct ms_read_options get_sample_options(const struct settings *settings) {
    const bool has_other_inputs = settings->command->id == SOLVE ||
                                  settings->command->id == CONVERT || settings->maze_paths.count;
    if (has_other_inputs) return (struct ms_read_options){};
    return (struct ms_read_options){.dialect = settings->dialect,
                                    .wall = settings->wall,
                                    .open = settings->open,
                                    .separator = settings->separator};
}

bool load_sample_format(const struct settings *settings, struct ms_sample_format **format) {
    *format = nullptr;
    if (!settings->like) return true;
    const int fd = open_input(settings->like);
    if (fd < 0) return false;
    const struct ms_read_options options = get_sample_options(settings);
    struct ms_error error;
    const enum ms_status status = ms_sample_format_read(fd, &options, format, &error);
    close_input(fd);
    if (status != MS_OK) print_library_error(settings->like, &error);
    return status == MS_OK;
}
