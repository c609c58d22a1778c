/* Runs a test for each row of the EXPECT.tsv in a directory of test cases. */
#pragma once

#include "support.h"

struct case_row {
    const char *name; /* the file name of the case */
    const char *directory;
    const char *fields[16]; /* the remaining columns, in order */
};

/* Runs `test` for each row of tests/`directory`/EXPECT.tsv. */
int run_case_table(const char *directory, CMUnitTestFunction test);

/* Reads the file tests/`directory`/`name`. */
struct text_buffer read_test_file(const char *directory, const char *name);
