/* Terminal size, color support detection, and raw mode for animations. */
#pragma once

#include "options/settings.h"

/* Returns the rows and columns of the terminal `fd`, or 0x0 if `fd` is not a terminal. */
struct ms_pos get_terminal_size(int fd);

bool should_use_color(enum color_mode mode, int fd);

/* Switches standard output to the alternate screen, and reads keys unbuffered. Fails if it is not a
 * terminal. */
bool enter_raw_mode(void);

/* Undoes enter_raw_mode(), if that is in effect. Async-signal-safe. */
void restore_terminal(void);

/* Waits for a key, with no timeout if `seconds` is negative. Returns 0 on timeout, and 'q' at the
 * end of input. */
int read_key(double seconds);
