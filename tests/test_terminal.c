/* Tests the mazesolve executable on a pseudo-terminal. */
#include "support/support.h"
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define ENTER_ALTERNATE_SCREEN "\033[?1049h"
#define LEAVE_ALTERNATE_SCREEN "\033[?25h\033[?1049l"

struct session {
    int terminal;
    pid_t pid;
    struct text_buffer screen;
    size_t read_offset;
};

static struct session start_session(const char *command) {
    struct session session = {};
    append_text(&session.screen, "%s", "");
    session.pid =
        forkpty(&session.terminal, nullptr, nullptr, &(struct winsize){.ws_row = 24, .ws_col = 80});
    if (session.pid) return session;
    signal(SIGINT, SIG_DFL);
    setenv("M", MAZESOLVE_PATH, 1);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    if (chdir(SOURCE_DIRECTORY "/mazes") == 0) execlp("bash", "bash", "-c", command, nullptr);
    _exit(127);
}

static bool read_more(struct session *session) {
    char bytes[4096];
    assert_int_equal(poll(&(struct pollfd){.fd = session->terminal, .events = POLLIN}, 1, 60000),
                     1);
    ssize_t size = read(session->terminal, bytes, sizeof bytes);
    if (size > 0) append_text(&session->screen, "%.*s", (int)size, bytes);
    return size > 0;
}

static void wait_for_text(struct session *session, const char *text) {
    while (!strstr(session->screen.text + session->read_offset, text))
        if (!read_more(session)) fail_msg("never saw '%s' in '%s'", text, session->screen.text);
    session->read_offset =
        (size_t)(strstr(session->screen.text + session->read_offset, text) - session->screen.text) +
        strlen(text);
}

static void send_keys(struct session *session, const char *keys) {
    assert_int_equal(write(session->terminal, keys, strlen(keys)), strlen(keys));
}

/* Waits for the process of `session`, and returns its wait status. Asserts that ICANON and ECHO are
 * restored, and that the output does not contain `forbidden_text`. */
static int finish_session(struct session *session, const char *forbidden_text) {
    struct termios modes;
    int status;
    while (read_more(session))
        ;
    waitpid(session->pid, &status, 0);
    assert_int_equal(tcgetattr(session->terminal, &modes), 0);
    assert_int_equal(modes.c_lflag & (ICANON | ECHO), ICANON | ECHO);
    assert_null(strstr(session->screen.text, forbidden_text));
    close(session->terminal);
    free(session->screen.text);
    return status;
}

static void test_keys_control_animation(void **) {
    struct session session = start_session("cat loops.txt | $M -a replay --animate=1");
    wait_for_text(&session, ENTER_ALTERNATE_SCREEN);
    send_keys(&session, " ");
    wait_for_text(&session, "paused");
    send_keys(&session, "nnnnnnn");
    wait_for_text(&session, "steps 7, ");
    send_keys(&session, "++");
    wait_for_text(&session, "4/s paused");
    send_keys(&session, "q");
    wait_for_text(&session, LEAVE_ALTERNATE_SCREEN);
    wait_for_text(&session, "replay run 1: length 16, steps 74");
    assert_int_equal(finish_session(&session, "run 2"), 0);
}

static void test_interrupt_restores_terminal(void **) {
    struct session session = start_session("exec $M loops.txt -a stack --animate=1");
    wait_for_text(&session, "q quit");
    send_keys(&session, "\003");
    wait_for_text(&session, LEAVE_ALTERNATE_SCREEN);
    int status = finish_session(&session, "length");
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}

static void test_large_maze_scrolls_to_goal(void **) {
    struct session session =
        start_session("$M generate --size=101 | NO_COLOR=1 $M -a stack --animate=100000");
    wait_for_text(&session, "goal ");
    assert_non_null(strstr(session.screen.text, "@v██\033[K\r\n████"));
    send_keys(&session, "q");
    wait_for_text(&session, "too large for this screen");
    assert_int_equal(finish_session(&session, "38;5"), 0);
}

static const struct display_case {
    const char *name, *command, *expected_text, *forbidden_text;
} display_cases[] = {
    {"color on a terminal", "$M tutorial.txt", "\033[1;30;43m1\033[m", "too large"},
    {"no color on request", "$M tutorial.txt --color=never; NO_COLOR=1 $M tutorial.txt",
     "1 1 1 0 0", "\033"},
    {"color in a pipe on request", "NO_COLOR=1 $M loops.txt --color=always | cat", "\033[1;30;43m*",
     "too large"},
    {"a pipe gets everything", "$M generate --size=101 | $M | wc -l", "103", "too large"},
    {"an explicit format is used", "$M generate --size=101 | $M -f drawing", "#####", "too large"},
    {"no PNG on a terminal", "$M tutorial.txt -f png; $M generate -f png -o /dev/tty",
     "-o FILE.png", "PNG"},
    {"a planner's frontier", "$M loops.txt -a bfs --animate=200 --color=never", " +██", "holds"},
    {"a program's marks",
     "$M loops.txt --animate=200 --robot='echo setText 2 7 42; echo setColor 2 7 r; echo moveForward; read reply'",
     ";48;2;255;176;176m42", "holds"},
    {"help, rather than a wait", "$M", "Examples:", "no maze"},
};

static void test_displays_expected_text(void **row) {
    const struct display_case *display_case = *row;
    struct session session = start_session(display_case->command);
    wait_for_text(&session, display_case->expected_text);
    finish_session(&session, display_case->forbidden_text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_keys_control_animation),
        cmocka_unit_test(test_interrupt_restores_terminal),
        cmocka_unit_test(test_large_maze_scrolls_to_goal),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr) +
               run_table_tests(display_cases, test_displays_expected_text) !=
           0;
}
