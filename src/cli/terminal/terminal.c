#include "terminal/terminal.h"

#include "core/interrupt.h"
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static volatile sig_atomic_t keyboard_fd = -1;
static struct termios saved_attributes;

struct ms_pos get_terminal_size(int fd) {
    struct winsize size;
    if (ioctl(fd, TIOCGWINSZ, &size) != 0) return (struct ms_pos){0, 0};
    return size.ws_row && size.ws_col ? (struct ms_pos){size.ws_row, size.ws_col}
                                      : (struct ms_pos){24, 80};
}

bool should_use_color(enum color_mode mode, int fd) {
    if (mode != COLOR_AUTO) return mode == COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    return isatty(fd) && !(no_color && *no_color) && !(term && strcmp(term, "dumb") == 0);
}

static void write_escape_sequence(const char *codes) {
    /* A write error is ignored: a disconnected terminal needs no restoring. */
    if (write(STDOUT_FILENO, codes, strlen(codes)) < 0) return;
}

bool enter_raw_mode(void) {
    /* Read keys from the terminal device, since standard input may supply the maze. */
    const char *name = ttyname(STDOUT_FILENO);
    int fd = name ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : -1;
    if (name && fd < 0) fd = open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (fd < 0 || tcgetattr(fd, &saved_attributes) != 0)
        return fail_with("--animate needs a terminal; --trace prints the same steps as text");
    struct termios raw = saved_attributes;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    raw.c_cc[VSUSP] =
        _POSIX_VDISABLE; /* suspending would leave the shell on the alternate screen */
    keyboard_fd = fd;
    call_on_interrupt(CLEANUP_TERMINAL, restore_terminal);
    tcsetattr(fd, TCSANOW, &raw);
    write_escape_sequence("\033[?1049h\033[?25l");
    return true;
}

void restore_terminal(void) {
    const int fd = keyboard_fd;
    if (fd < 0) return;
    write_escape_sequence("\033[m\033[?25h\033[?1049l");
    tcsetattr(fd, TCSAFLUSH, &saved_attributes);
    keyboard_fd = -1;
    close(fd);
}

int read_key(double seconds) {
    unsigned char key;
    if (poll(&(struct pollfd){.fd = keyboard_fd, .events = POLLIN}, 1,
             seconds < 0 ? -1 : (int)(1000 * seconds + 0.5)) <= 0)
        return 0;
    return read(keyboard_fd, &key, 1) == 1 ? key : 'q';
}
