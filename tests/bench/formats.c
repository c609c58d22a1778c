#include "bench.h"
#include "samples.h"
#include <string.h>

/* Compares the additional time of `format` per output byte with the parse time per input byte. */
static void print_cost_per_byte(const char *format, size_t kind, double bytes_per_cell) {
    const char *maze = generate_kind_file(kind, "4001", 1);
    struct measurement measurements[3];
    time_commands_interleaved(
        (struct command[]){format_command("mazesolve %s -f %s", maze, format),
                           format_command("mazesolve %s -f summary", maze),
                           format_command("mazesolve %s -f summary --start=0,0", maze)},
        3, measurements);
    struct measurement added = {(measurements[0].ms - measurements[1].ms) / bytes_per_cell};
    print_row(format_command("%s, %s", format, get_kind_name(kind)).text, added, measurements[2],
              1);
}

void bench_formats(void) {
    const char *maze = generate_kind_file(1, "4001", 1);
    print_heading("solve kruskal 4001x4001, and print", "baseline ms");
    for (size_t i = 0; ms_format_at(MS_PRINT_RESULTS, i); i++) {
        const char *name = ms_format_at(MS_PRINT_RESULTS, i)->name;
        if (ms_format_at(MS_PRINT_RESULTS, i)->needs_recording)
            compare_with_baseline(format_command("%s, of stack on 1001x1001", name).text,
                                  format_command("mazesolve %s -a stack -f %s",
                                                 generate_kind_file(1, "1001", 1), name),
                                  maze, 0);
        else
            compare_with_baseline(name, format_command("mazesolve %s -f %s", maze, name), maze, 0);
    }
    print_heading("added time per 16 MB written", "reading ms");
    for (size_t kind = 0; kind < 2; kind++) {
        print_cost_per_byte("drawing", kind, 1);
        print_cost_per_byte("matrix", kind, 2);
    }
    print_heading("convert to", "baseline ms");
    for (size_t i = 0; ms_format_at(MS_PRINT_MAZES, i); i++) {
        const char *name = ms_format_at(MS_PRINT_MAZES, i)->name;
        /* The maz format supports only micromouse contest sizes. */
        if (strcmp(name, "maz") == 0) continue;
        const char *source = strcmp(name, "num") == 0 ? generate_maze_file("micromouse --size=4001")
                                                      : generate_kind_file(1, "4001", 1);
        compare_with_baseline(name, format_command("mazesolve convert %s -f %s", source, name),
                              generate_kind_file(1, "4001", 1), 0);
    }
    print_heading("a pixel a cell, 4001x4001", "baseline ms");
    for (size_t kind = 0; kind < 3; kind++)
        compare_with_baseline(
            format_command("PNG in and out, %s", get_kind_name(kind)).text,
            format_command("mazesolve %s -f png",
                           generate_maze_file("%s --size=4001 -f png", get_kind_name(kind))),
            generate_kind_file(kind, "4001", 1), 1);
    for (int large = 0; large < 2; large++) {
        const int side = large ? SIDE : 33;
        print_heading(format_command("read and solve, %dx%d", side, side).text, "baseline ms");
        for (size_t i = 0; get_sample_name(i); i++) {
            const char *sample = write_sample_file(i, side);
            if (sample)
                compare_with_baseline(get_sample_name(i),
                                      format_command("mazesolve %s -f moves", sample),
                                      generate_maze_file("kruskal --size=%d --seed=1", side),
                                      large ? get_sample_target(i) : 0);
        }
    }
}
