/* The interface of a command. Each has one file in commands/ and one row in commands/registry.c. */
#pragma once

#include "core/messages.h"

/* One bit for each command, so that an option can list the commands that accept it. */
enum command_id {
    SOLVE = 1 << 0,
    GENERATE = 1 << 1,
    COMPARE = 1 << 2,
    GRADE = 1 << 3,
    STARTER = 1 << 4,
    INFO = 1 << 5,
    CHECK = 1 << 6,
    CONVERT = 1 << 7,
};

struct settings;

struct command {
    enum command_id id;
    const char *name;
    const char *usage;   /* the usage text after "mazesolve " */
    const char *summary; /* one line */
    const char *examples;
    enum ms_record_kind record_kind; /* the record kind that --format applies to */
    bool reads_files;                /* its operands are input files or directories */
    /* Returns the operand completion at `index`, or nullptr if `index` is out of range. The
     * callback may be nullptr. */
    const char *(*get_operand_choice)(size_t index);
    void (*print_name_lists)(void); /* called at the end of --help; may be nullptr */
    enum exit_code (*run)(struct settings *settings);
};
