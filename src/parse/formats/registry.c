#include "parse/formats/registry.h"

static const struct ms_dialect *const dialects[] = {
#define DIALECT(name) &ms_dialect_##name,
#include "parse/formats/dialects.def"
#undef DIALECT
};

const struct ms_dialect_info *ms_dialect_at(size_t index) {
    static const struct ms_dialect_info tiles = {"tiles",
                                                 "a character or a number for each wall and floor"};
    return index == 0 ? &tiles : index <= MS_COUNT(dialects) ? &dialects[index - 1]->info : nullptr;
}

static const char *get_dialect_name(const void *, size_t index) {
    return ms_dialect_at(index) ? ms_dialect_at(index)->name : nullptr;
}

enum ms_status ms_check_dialect_name(const char *name, struct ms_error *error) {
    size_t index;
    return name ? ms_find_name("dialect", name, get_dialect_name, nullptr, &index, error) : MS_OK;
}

bool ms_is_dialect_enabled(const struct ms_dialect *dialect,
                           const struct ms_read_options *options) {
    return options->dialect ? strcasecmp(options->dialect, dialect->info.name) == 0
                            : !(options->weights && dialect->encodes_walls);
}

const struct ms_dialect *ms_detect_text_dialect(struct ms_input *input,
                                                const struct ms_read_options *options,
                                                bool skip_detection) {
    struct ms_line line;
    struct ms_error ignored;
    for (size_t i = 0; i < MS_COUNT(dialects); i++) {
        const struct ms_dialect *dialect = dialects[i];
        if (dialect->is_binary || !ms_is_dialect_enabled(dialect, options)) continue;
        /* The lookahead of the previous dialect may have moved the buffer. */
        if (ms_input_peek_line(input, 0, &line, &ignored) != MS_OK) break;
        if (skip_detection || dialect->detect(input, options, line)) return dialect;
    }
    return nullptr;
}

const struct ms_dialect *ms_detect_binary_dialect(struct ms_input *input,
                                                  const struct ms_read_options *options) {
    for (size_t i = 0; i < MS_COUNT(dialects); i++) {
        const struct ms_dialect *dialect = dialects[i];
        if (!dialect->is_binary || !ms_is_dialect_enabled(dialect, options)) continue;
        if (options->dialect || dialect->detect(input, options, (struct ms_line){})) return dialect;
    }
    return nullptr;
}
