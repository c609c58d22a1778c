#include "table.h"

struct text_buffer read_test_file(const char *directory, const char *name) {
    struct text_buffer path = {}, text = {};
    append_text(&path, SOURCE_DIRECTORY "/tests/%s/%s", directory, name);
    FILE *file = fopen(path.text, "rb");
    if (!file) abort();
    const struct ms_sink sink = make_text_sink(&text);
    char chunk[4096];
    while (!feof(file) && !ferror(file))
        sink.write(sink.context, chunk, fread(chunk, 1, sizeof chunk, file));
    fclose(file);
    free(path.text);
    return text;
}

int run_case_table(const char *directory, CMUnitTestFunction test) {
    static struct case_row rows[256];
    const struct text_buffer table = read_test_file(directory, "EXPECT.tsv");
    size_t count = 0;
    char *rest = strchr(table.text, '\n') + 1;
    for (char *line; count < MS_COUNT(rows) && (line = strsep(&rest, "\n")) && *line; count++) {
        rows[count] = (struct case_row){strsep(&line, "\t"), directory};
        for (size_t i = 0; line && i < MS_COUNT(rows->fields); i++)
            rows[count].fields[i] = strsep(&line, "\t");
    }
    const int failed = !count || run_test_per_row(directory, rows, count, sizeof *rows, test);
    free(table.text);
    return failed;
}
