/* The registry of maze classes, built from classes.def. */
#include "generate/core/canvas.h"

constexpr int32_t DEFAULT_SIZE = 31;
constexpr int32_t DEFAULT_MICROMOUSE_SIZE = 33; /* the 16x16 cells of a classic contest */

#define CLASS(name) extern const struct ms_class ms_class_##name;
#include "generate/classes.def"
#undef CLASS

static const struct ms_class *const classes[] = {
#define CLASS(name) &ms_class_##name,
#include "generate/classes.def"
#undef CLASS
};

const struct ms_class_info *ms_class_at(size_t index) {
    return index < MS_COUNT(classes) ? &classes[index]->info : nullptr;
}

static const char *get_class_name(const void *, size_t index) {
    return index < MS_COUNT(classes) ? classes[index]->info.name : nullptr;
}

enum ms_status ms_class_find(const char *name, const struct ms_class_info **found,
                             struct ms_error *error) {
    size_t index;
    MS_TRY(ms_find_name("class", name, get_class_name, nullptr, &index, error));
    *found = ms_class_at(index);
    return MS_OK;
}

struct ms_recipe ms_recipe_for(const struct ms_class_info *maze_class) {
    int32_t size = ms_get_class(maze_class)->is_micromouse ? DEFAULT_MICROMOUSE_SIZE : DEFAULT_SIZE;
    return (struct ms_recipe){maze_class, size, size, .seed = 1, .density = -1, .voids = -1};
}
