#include "samples.h"

#include "bench.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

/* A maze in the text format. */
struct grid {
    const char *text;
    int side;
};

static bool is_wall(struct grid grid, int row, int col) {
    return grid.text[(size_t)row * ((size_t)grid.side + 1) + (size_t)col] == '#';
}

static int get_wall_bits(struct grid grid, int row, int col) {
    return is_wall(grid, row - 1, col) | is_wall(grid, row, col + 1) << 1 |
           is_wall(grid, row + 1, col) << 2 | is_wall(grid, row, col - 1) << 3;
}

static void write_values(struct grid grid, FILE *file, const char *before, const char *between,
                         const char *after) {
    for (int row = 0; row < grid.side; row++)
        for (int col = 0; col < grid.side; col++)
            fprintf(file, "%s%c%s", col ? between : before, '0' + is_wall(grid, row, col),
                    col + 1 < grid.side ? "" : after);
}

static void write_spaced_csv(struct grid grid, FILE *file) {
    write_values(grid, file, "", ", ", "\r\n");
}

static void write_indented(struct grid grid, FILE *file) {
    for (int row = 0; row < grid.side; row++)
        fprintf(file, "    %.*s \n", grid.side, grid.text + (size_t)row * ((size_t)grid.side + 1));
}

static void write_array(struct grid grid, FILE *file) {
    fputs("maze = [\n", file);
    write_values(grid, file, "[", ",", "],\n");
    fputs("]\n", file);
}

static void write_hex(struct grid grid, FILE *file) {
    for (int row = 1; row < grid.side; row += 2)
        for (int col = 1; col < grid.side; col += 2)
            fprintf(file, "%X%s", get_wall_bits(grid, row, col), col + 2 < grid.side ? "" : "\n");
}

static void write_underscore(struct grid grid, FILE *file) {
    for (int row = 0; row < grid.side; row += 2) {
        for (int col = 0; col < grid.side; col++)
            fputc(col % 2 ? " _"[is_wall(grid, row, col)]
                          : " |"[row && is_wall(grid, row - 1, col)],
                  file);
        fputc('\n', file);
    }
}

static void write_pyamaze(struct grid grid, FILE *file) {
    fputs("  cell  ,E,W,N,S\n", file);
    for (int col = 1; col < grid.side; col += 2)
        for (int row = 1; row < grid.side; row += 2)
            fprintf(file, "\"(%d, %d)\",%d,%d,%d,%d\n", row / 2 + 1, col / 2 + 1,
                    !is_wall(grid, row, col + 1), !is_wall(grid, row, col - 1),
                    !is_wall(grid, row - 1, col), !is_wall(grid, row + 1, col));
}

static void write_maz(struct grid grid, FILE *file) {
    for (int col = 1; col < grid.side; col += 2)
        for (int row = grid.side - 2; row > 0; row -= 2)
            fputc(get_wall_bits(grid, row, col), file);
}

/* Writes `grid` as a JPEG with thin walls and two gaps. Its pixel count is about the cell count of
 * a large maze. */
static void write_jpeg(struct grid grid, FILE *file) {
    enum { PITCH = 12, WALL = 2 };
    const int side = grid.side / 2 * PITCH + WALL;
    unsigned char *pixels = malloc((size_t)side * (size_t)side), *bytes = nullptr;
    unsigned long size = 0;
    for (int i = 0; i < side * side; i++) {
        int row = i / side / PITCH * 2 + (i / side % PITCH >= WALL),
            col = i % side / PITCH * 2 + (i % side % PITCH >= WALL);
        pixels[i] =
            is_wall(grid, row, col) && !(col == 1 && (row == 0 || row == grid.side - 1)) ? 0 : 255;
    }
    tjhandle encoder = tjInitCompress();
    if (tjCompress2(encoder, pixels, side, 0, side, TJPF_GRAY, &bytes, &size, TJSAMP_GRAY, 85, 0) !=
        0)
        exit_with_error("cannot write a JPEG");
    fwrite(bytes, 1, size, file);
    tjFree(bytes);
    tjDestroy(encoder);
    free(pixels);
}

static const struct sample {
    const char *name;
    const char *options; /* the options for `generate`, or nullptr if `write` is used */
    void (*write)(struct grid grid, FILE *file);
    double target;
} samples[] = {
    {"text", "kruskal -f text"},
    {"text, indented", nullptr, write_indented},
    {"numbers", "kruskal -f numbers", .target = 12},
    {"numbers, with commas and spaces", nullptr, write_spaced_csv},
    {"array", nullptr, write_array},
    {"json", "kruskal -f json", .target = 4},
    {"movingai", "kruskal -f map"},
    {"lines", "kruskal -f lines", .target = 4},
    {"lines, in box drawing", "kruskal -f unicode"},
    {"underscore", nullptr, write_underscore},
    {"hex", nullptr, write_hex},
    {"num", "micromouse -f num"},
    {"pyamaze", nullptr, write_pyamaze},
    {"npy", "kruskal -f npy"},
    {"maz", nullptr, write_maz},
    {"png", "kruskal -f png"},
    {"jpeg", nullptr, write_jpeg},
};

const char *get_sample_name(size_t index) {
    return index < COUNT(samples) ? samples[index].name : nullptr;
}

double get_sample_target(size_t index) {
    const bool is_image =
        strcmp(samples[index].name, "png") == 0 || samples[index].write == write_jpeg;
    return samples[index].target > 0 ? samples[index].target : is_image ? 0 : 2;
}

const char *write_sample_file(size_t index, int side) {
    const struct sample *sample = &samples[index];
    if (sample->options) return generate_maze_file("%s --size=%d", sample->options, side);
    if (sample->write == write_maz && side != 33) return nullptr;
    if (sample->write == write_jpeg && side == SIDE) side = 667;
    size_t size;
    char *text = read_file(generate_maze_file("kruskal --size=%d --seed=1", side), &size);
    FILE *file = fopen("sample", "wb");
    if (!file) exit_with_error("cannot write a sample");
    sample->write((struct grid){text, side}, file);
    fclose(file);
    free(text);
    return "sample";
}
