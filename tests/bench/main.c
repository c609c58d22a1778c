/* Usage: bench [SECTION...], in an empty directory. */
#include "bench.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct section {
    const char *name, *summary;
    void (*run)(void);
} sections[] = {
#define SECTION(name, summary) {#name, summary, bench_##name},
#include "sections.def"
#undef SECTION
};

void exit_with_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

struct ms_error error;

void require_ok(enum ms_status status) {
    if (status != MS_OK) exit_with_error("%s", error.text);
}

static const struct section *find_section(const char *name) {
    for (size_t i = 0; i < COUNT(sections); i++)
        if (strcmp(name, sections[i].name) == 0) return &sections[i];
    for (size_t i = 0; i < COUNT(sections); i++)
        fprintf(stderr, "  %-10s %s\n", sections[i].name, sections[i].summary);
    exit_with_error("name some of these sections, or none for all");
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        find_section(argv[i])->run();
    for (size_t i = 0; argc == 1 && i < COUNT(sections); i++)
        sections[i].run();
    return 0;
}
