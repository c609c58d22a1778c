/* Prints the results as Markdown tables. */
#include "bench.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

void print_heading(const char *title, const char *other) {
    printf("\n| %-38s | %9s | %7s | %11s | %7s | %-12s |\n", title, "ours ms", "MB", other, "ratio",
           "target");
    puts(
        "|:---------------------------------------|----------:|--------:|------------:|--------:|:-------------|");
}

static void finish_row(double ratio, double target) {
    char verdict[32] = "";
    if (target > 0)
        snprintf(verdict, sizeof verdict, "%gx %s", target, ratio >= target ? "met" : "MISSED");
    printf(" %6.2fx | %-12s |\n", ratio, verdict);
    fflush(stdout);
}

double print_row(const char *label, struct measurement ours, struct measurement other,
                 double target) {
    char memory[16] = "";
    if (ours.megabytes > 0) snprintf(memory, sizeof memory, "%.1f", ours.megabytes);
    printf("| %-38s | %9.*f | %7s | %11.*f |", label, ours.ms < 1 ? 4 : 1, ours.ms, memory,
           other.ms < 1 ? 4 : 1, other.ms);
    finish_row(other.ms / ours.ms, target);
    return other.ms / ours.ms;
}

void print_ratio(const char *label, double ratio, double target) {
    printf("| %-38s | %9s | %7s | %11s |", label, "", "", "");
    finish_row(ratio, target);
}

double compare_with_baseline(const char *label, struct command ours, const char *maze,
                             double target) {
    struct measurement measurements[2];
    time_commands_interleaved((struct command[]){ours, format_command("baseline %s", maze)}, 2,
                              measurements);
    return print_row(label, measurements[0], measurements[1], target);
}

double compare_shortest_with_baseline(const char *label, const char *maze, double target) {
    struct command ours = format_command("mazesolve %s --format=moves", maze);
    struct stat moves;
    size_t size;
    run_to_file(ours, "moves");
    run_to_file(format_command("baseline %s", maze), "length");
    char *length = read_file("length", &size);
    /* If there is no route, mazesolve prints "-" and the baseline prints -1. */
    if (stat("moves", &moves) != 0 || moves.st_size - 1 != labs(strtol(length, nullptr, 10)))
        exit_with_error("the baseline finds another length on %s", maze);
    free(length);
    return compare_with_baseline(label, ours, maze, target);
}
