/* Generates the benchmark's input files. */
#include "bench.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns a name built from `first` and `second`, in a ring buffer of 64 static strings. */
static const char *make_file_name(const char *first, const char *second) {
    static char names[64][200];
    static size_t next;
    char name[sizeof names[0]];
    snprintf(name, sizeof name, "%s%s", first, second);
    for (char *c = name; *c; c++)
        if (strchr(" =,", *c)) *c = '_';
    return memcpy(names[next++ % COUNT(names)], name, sizeof name);
}

const char *generate_maze_file(const char *options, ...) {
    char text[160];
    va_list arguments;
    va_start(arguments, options);
    vsnprintf(text, sizeof text, options, arguments);
    va_end(arguments);
    const char *name = make_file_name(text, ".maze");
    if (access(name, R_OK) != 0) run_to_file(format_command("mazesolve generate %s", text), name);
    return name;
}

char *read_file(const char *path, size_t *size) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0) exit_with_error("cannot read %s", path);
    char *text = calloc((size_t)status.st_size + 1, 1);
    if (!text) exit_with_error("out of memory");
    *size = fread(text, 1, (size_t)status.st_size, file);
    fclose(file);
    return text;
}

static const char *make_edited_copy(const char *path, const char *suffix,
                                    void (*edit)(char *text, size_t size, size_t stride)) {
    const char *name = make_file_name(path, suffix);
    if (access(name, R_OK) == 0) return name;
    size_t size;
    char *text = read_file(path, &size);
    edit(text, size, strcspn(text, "\n") + 1);
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(text, 1, size, file) != size || fclose(file) != 0)
        exit_with_error("cannot write %s", name);
    free(text);
    return name;
}

static void draw_dividing_wall(char *text, size_t size, size_t stride) {
    memset(text + size / stride / 4 * 2 * stride, '#', stride - 1);
}

static void draw_goal_walls(char *text, size_t size, size_t stride) {
    char *goal = memchr(text, 'E', size);
    goal[-1] = goal[1] = *(goal - stride) = goal[stride] = '#';
}

static void draw_detour(char *text, size_t size, size_t stride) {
    draw_dividing_wall(text, size, stride);
    text[size / stride / 4 * 2 * stride + 1] = ' ';
}

const char *add_detour(const char *path) {
    return make_edited_copy(path, ".detour", draw_detour);
}

const char *add_dividing_wall(const char *path) {
    return make_edited_copy(path, ".walled", draw_dividing_wall);
}

const char *enclose_goal(const char *path) {
    return make_edited_copy(path, ".sealed", draw_goal_walls);
}

/* The last kind has a dividing wall that disconnects the maze. */
static const struct {
    const char *name, *options;
} kinds[KIND_COUNT] = {
    {"dfs", "dfs"},
    {"kruskal", "kruskal"},
    {"braid", "braid"},
    {"blank", "blank --start=1,1"},
    {"scatter", "scatter"},
    {"caves", "caves"},
    {"serpentine", "serpentine"},
    {"spiral", "spiral"},
    {"rooms", "rooms"},
    {"braid, no route", "braid"},
};

const char *get_kind_name(size_t kind) {
    return kinds[kind].name;
}

static bool has_route(const char *path) {
    struct stat moves;
    run_to_file(format_command("mazesolve %s --format=moves", path), "moves");
    return stat("moves", &moves) == 0 && moves.st_size > 2;
}

const char *generate_kind_file(size_t kind, const char *size, int seed) {
    const char *path =
        generate_maze_file("%s --size=%s --seed=%d", kinds[kind].options, size, seed);
    /* Regenerate a `scatter` maze until it has a route, since an enclosed start needs no search. */
    while (strcmp(kinds[kind].name, "scatter") == 0 && !has_route(path))
        path = generate_maze_file("%s --size=%s --seed=%d", kinds[kind].options, size, ++seed);
    return kind == KIND_COUNT - 1 ? add_dividing_wall(path) : path;
}
