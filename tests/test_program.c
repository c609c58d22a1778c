/* External programs as solvers. The expected replies are derived from the rules in
 * docs/own-solver.md. */
#include "support/support.h"
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* In mms coordinates, the start is (0, 0) and the goal is (2, 2). */
static const char default_maze[] = "+---+---+---+---+\n"
                                   "|         G     |\n"
                                   "+   +   +---+   +\n"
                                   "|       |       |\n"
                                   "+   +   +   +   +\n"
                                   "| S |           |\n"
                                   "+---+---+---+---+\n";

/* Appends the results of each run, as "LENGTH/STEPS/BACKTRACKS SCORE REASON|" to `outcome`. Returns
 * the last stop reason. */
static enum ms_stop_reason run_program(const char *maze_text, const char *command, double timeout,
                                       struct ms_solve_options options,
                                       struct text_buffer *outcome) {
    struct ms_maze *maze = parse_maze(maze_text);
    struct ms_solver *solver;
    struct ms_trial *trial;
    struct ms_result result = {};
    assert_ok(ms_program_create(command, timeout, &solver, &error));
    assert_ok(ms_trial_open(maze, &(struct ms_algo){solver}, &options, &trial, &error));
    while (ms_trial_run(trial, &result, &error) == MS_OK) {
        if (result.verdict == MS_SOLVED) assert_valid_route(maze, &result);
        append_text(outcome, "%ld/%ld/%ld %g%s%s|", result.counts.length, result.counts.steps,
                    result.counts.backtracks, result.score, *result.reason ? " " : "",
                    result.reason);
        ms_result_free(&result);
    }
    ms_trial_close(trial);
    ms_program_free(solver);
    ms_maze_free(maze);
    assert_int_equal(waitpid(-1, nullptr, WNOHANG),
                     -1); /* this process is the subreaper of orphaned descendants */
    return result.stop_reason;
}

/* `script` has commands separated by `;`. A command followed by `=REPLY` must receive that reply.
 */
static const struct protocol_case {
    const char *name, *script, *outcome;
    unsigned runs;
    const char *maze;
    bool reset_at_goal;
    ms_rules forbidden;
} protocol_cases[] = {
#define NO_STEPS "-1/0/0 2000 it exited with status 0|"
    {"size, position and goal",
     "mazeWidth=4;mazeHeight=3;getPosition=0 0;getGoal=2 2;getHeading=n;wasReset=false", NO_STEPS},
    {"sensors from a cell center",
     "wallFront=false;wallBack=true;wallLeft=true;wallRight=true;wallFrontLeft=true;wallFrontRight=true;wallBackLeft=true;wallBackRight=true",
     NO_STEPS},
    {"sensors with a range",
     "wallFront 4=false;wallFront 5=true;wallFront 0=false;wallLeft -3=true;wallFront x=false;wallFront 2147483647=true;wallFront 2147483648=false",
     NO_STEPS},
    {"turns",
     "turnRight=ack;getHeading=e;turnRight90=ack;getHeading=s;turnRight45=ack;getHeading=sw;turnLeft=ack;getHeading=se;turnLeft90=ack;getHeading=ne;turnLeft45=ack;getHeading=n;getStat total-turns=6;getStat current-run-turns=0",
     NO_STEPS},
    {"lines with no reply",
     "setWall 0 0 n;clearWall 0 0 e;setColor 0 0 G;clearColor 0 0;clearAllColor;setText 0 0 a b;clearText 0 0;clearAllText;;MOVEFORWARD;turnLeft 2;moveForward 1 2;moveForward\t1;getStat;getStat speed;getStat total-speed;wallFront=false;wallRight=true",
     NO_STEPS},
    {"spaces and CRs", "  wall\rFront   1 \r=false", NO_STEPS},
    {"initial statistics",
     "getStat score=2000;getStat total-distance=0;getStat current-run-effective-distance=0;getStat best-run-distance=-1;getStat best-run-turns=-1;getStat best-run-effective-distance=-1",
     NO_STEPS},
    {"crashes that cost nothing",
     "moveForward 0=crash;moveForward -1=crash;moveForward x=crash;turnRight=ack;moveForward=crash;turnLeft45=ack;moveForwardHalf=crash;getStat total-distance=0",
     NO_STEPS},
    {"a crash after a partial move",
     "moveForward 5=crash;getPosition=0 2;getStat total-distance=10;getStat total-effective-distance=6",
     "-1/2/0 2000 it exited with status 0|"},
    {"a distance of a million reads as -1",
     "moveForward 500000=crash;getStat total-distance=-1;getStat total-effective-distance=500001",
     "-1/2/0 2000 it exited with status 0|"},
    {"an edge belongs to the north and east",
     "moveForwardHalf=ack;getPosition=0 1;wallLeft=true;wallFrontRight=false;wallBackRight=true;turnLeft=ack;turnLeft=ack;moveForwardHalf=ack;getPosition=0 0",
     "-1/2/1 2000 it exited with status 0|"},
    {"diagonal visited queries",
     "moveForward 2=ack;turnLeft45=ack;visitedFront=false;visitedLeft=false",
     "-1/2/0 2000 it exited with status 0|"},
    {"visited cells",
     "visitedFront=false;visitedBack=false;moveForward=ack;visitedBack=true;turnRight=ack;visitedRight=true;visitedLeft=false",
     "-1/1/0 2000 it exited with status 0|"},
    /* The run costs 3 + 1 + 3. The score adds a tenth of the total, which has two more turns. */
    {"a score", "turnLeft=ack;turnRight=ack;moveForward 2=ack;turnRight=ack;moveForward 2=ack",
     "4/4/0 7.9|"},
    {"a crash can end on the goal", "moveForward=ack;turnRight=ack;moveForward 7", "2/2/0 12.1|", 0,
     "+---+---+\n|     G |\n+   +---+\n| S |   |\n+---+---+\n"},
    {"passing the goal does not count",
     "moveForward 2=ack;turnRight=ack;moveForward 3=ack;getStat score=2000;turnLeft=ack;turnLeft=ack;moveForward",
     "4/6/1 13.2|"},
    {"a diagonal", "moveForwardHalf=ack;turnRight45=ack;moveForwardHalf 3=ack", "4/4/0 4.95|"},
    {"a diagonal through a third cell",
     "moveForwardHalf 3=ack;turnRight=ack;turnRight45=ack;moveForwardHalf=ack;getPosition=1 1",
     "-1/4/1 2000 it exited with status 0|"},
    {"a reset costs 15, once",
     "moveForward=ack;turnRight=ack;ackReset=ack;ackReset=ack;getHeading=n;getPosition=0 0;getStat total-effective-distance=2;moveForward 2=ack;getStat current-run-effective-distance=18;getStat current-run-turns=0;turnRight=ack;moveForward 2",
     "4/5/1 24.5|"},
#define SLOW_RUN "moveForward=ack;moveForward=ack;turnRight=ack;moveForward=ack;moveForward=ack;"
#define RETURN_TRIP                                                                                \
    "turnLeft=ack;turnLeft=ack;moveForward 2=ack;turnLeft=ack;moveForward 2=ack;turnLeft=ack;turnLeft=ack;"
#define FAST_RUN "moveForward 2=ack;turnRight=ack;moveForward 2=ack;"
    {"a second run", SLOW_RUN RETURN_TRIP "visitedFront=false;" FAST_RUN, "4/4/0 9.9|4/4/0 9.7|",
     2},
    {"the best run is kept",
     FAST_RUN
     "ackReset=ack;" SLOW_RUN
     "getStat best-run-distance=8;getStat best-run-turns=1;getStat best-run-effective-distance=6;getStat current-run-effective-distance=23;getStat score=10.1",
     "4/4/0 7.7|4/4/0 10.1|", MS_ALL_RUNS},
    {"the score accumulates after the last run", FAST_RUN RETURN_TRIP, "4/4/0 8.8|", MS_ALL_RUNS},
    {"a crash after the last run", FAST_RUN "wallFront=true",
     "4/4/0 7.7 it exited with status 1: wallFront gave false|", MS_ALL_RUNS},
    {"an exit before the second run", FAST_RUN, "4/4/0 7.7 it exited with status 0|", 2},
    {"a reset that the program polls for",
     "atGoal=false;" FAST_RUN
     "wallLeft=true;getPosition=2 2;atGoal=true;wasReset=true;getPosition=0 0;wasReset=true;ackReset=ack;wasReset=false;" FAST_RUN,
     "4/4/0 7.7|4/4/0 9.9|", 2, .reset_at_goal = true},
    {"a reset that the program never polls for", FAST_RUN "wallFront=false;getHeading=n;" FAST_RUN,
     "4/4/0 7.7|4/4/0 9.9|", 2, .reset_at_goal = true},
    {"a forbidden query", "getPosition=0 0;moveForward=ack;getGoal;moveForward",
     "-1/1/0 2000 it asked where the goal is, which is forbidden ('getGoal')|",
     .forbidden = 1U << MS_RULE_GOAL},
    {"a forbidden crash onto the goal", "moveForward=ack;turnRight=ack;moveForward 7",
     "-1/2/0 2000 it drove into a wall, which is forbidden ('moveForward 7')|", 0,
     "+---+---+\n|     G |\n+   +---+\n| S |   |\n+---+---+\n", .forbidden = 1U << MS_RULE_CRASHES},
    {"a forbidden query on the return trip", FAST_RUN "visitedBack",
     "4/4/0 7.7|-1/0/0 7.7 it asked where it has been, which is forbidden ('visitedBack')|", 2,
     .forbidden = 1U << MS_RULE_VISITED},
    {"each character is a cell",
     "getPosition=0 1;getGoal=2 0;wallRight=false;wallBack=true;turnRight=ack;moveForward 9=crash;getPosition=2 1;turnRight=ack;moveForward",
     "3/3/0 14.4|", 0, "0 0 0\n1 1 0\n"},
};

static void test_protocol_replies(void **row) {
    const struct protocol_case *test_case = *row;
    struct text_buffer command = {}, outcome = {};
    append_text(
        &command, "%s",
        "say() { printf '%s\\n' \"$1\"; [ -z \"$2\" ] || { read r; [ \"$r\" = \"$2\" ] || { echo \"$1 gave $r\" >&2; exit 1; }; }; }");
    for (const char *line = test_case->script; *line;
         line += strcspn(line, ";"), line += *line != '\0') {
        const int entry_length = (int)strcspn(line, ";"), command_length = (int)strcspn(line, "=;");
        append_text(&command, "; say '%.*s' '%.*s'", command_length, line,
                    entry_length - command_length - (command_length < entry_length),
                    line + command_length + (command_length < entry_length));
    }
    run_program(test_case->maze ? test_case->maze : default_maze, command.text, 60,
                (struct ms_solve_options){.runs = test_case->runs,
                                          .forbidden = test_case->forbidden,
                                          .reset_at_goal = test_case->reset_at_goal},
                &outcome);
    assert_string_equal(outcome.text, test_case->outcome);
    free(command.text);
    free(outcome.text);
}

static const struct failure_case {
    const char *name, *command, *reason;
    double timeout;
    enum ms_stop_reason stop_reason;
} failure_cases[] = {
    {"no output", "sleep 100", "it sent nothing for 0.1 s; is its output flushed", 0.05,
     MS_STOP_NO_OUTPUT},
    {"no newline", "printf wallFront; sleep 100", "each command needs a newline", 1,
     MS_STOP_INCOMPLETE_LINE},
    {"an unknown command", "echo hello; read reply", "'hello', is not a command", 1,
     MS_STOP_STEP_TIMEOUT_AFTER_UNKNOWN_COMMAND},
    {"endless unknown commands", "yes", "no step in 100192 lines, and its last line, 'y'", 60,
     MS_STOP_LINE_LIMIT_AFTER_UNKNOWN_COMMAND},
    {"endless annotations", "yes 'setColor 0 0 r'", "it took no step in 0.05 s", 0.05,
     MS_STOP_STEP_TIMEOUT},
    {"endless crashes", "echo turnLeft; yes moveForward", "having driven into a wall", 60,
     MS_STOP_LINE_LIMIT_AFTER_CRASH},
    {"an endless line", "cat /dev/zero", "a line of more than 16383 bytes", 60,
     MS_STOP_LINE_TOO_LONG},
    {"an endless log", "yes >&2", "it sent nothing", 0.05, MS_STOP_NO_OUTPUT},
    {"unread replies", "yes \"$(yes getHeading | head -n 9000; printf 'moveForward\\nackReset')\"",
     "without reading the replies", 60, MS_STOP_UNREAD_REPLIES},
    {"an infinite walk", "yes 'moveForward\nturnLeft\nturnLeft'", "the limit of 480 steps", 60,
     MS_STOP_STEP_LIMIT},
    {"slow steps", "while echo 'moveForward\nackReset'; do sleep 0.05; done",
     "12 times the timeout", 0.6, MS_STOP_RUN_TIMEOUT},
    {"an exception", "printf 'Traceback\\nNameError: \\033[2J\\n\\n' >&2; exit 1",
     "status 1: NameError: \uFFFD[2J|", 60, MS_STOP_EXITED},
    {"an exception before its frames",
     "echo 'Exception: null' >&2; yes '\tat f' | head -n 2000 >&2; exit 1",
     "status 1: Exception: null|", 60, MS_STOP_EXITED},
    {"children in sessions of their own",
     "setsid sh -c 'setsid sleep 100 & echo wallFront; sleep 100' & read reply; exit 3", "status 3",
     60, MS_STOP_EXITED},
    {"a stopped group", "kill -STOP 0", "it sent nothing", 0.05, MS_STOP_NO_OUTPUT},
    {"a signal", "kill -SEGV $$", "it was killed by signal 11", 60, MS_STOP_SIGNALED},
    {"a closed output", "exec >&-; sleep 100", "it closed its output", 60, MS_STOP_OUTPUT_CLOSED},
    {"a child that keeps the pipes", "sleep 100 & echo oops >&2; exit 7", "status 7: oops", 60,
     MS_STOP_EXITED},
    {"no such program", "./no-such-mouse", "status 127", 60, MS_STOP_EXITED},
    {"children that ignore SIGTERM", "trap '' TERM; sleep 100 >&- 2>&- & sleep 100 >&- & exit 3",
     "status 3", 60, MS_STOP_EXITED},
};

static void test_reports_stop_reason(void **row) {
    const struct failure_case *test_case = *row;
    struct text_buffer outcome = {};
    append_text(&outcome, "%s", "");
    const enum ms_stop_reason stop_reason =
        run_program(default_maze, test_case->command, test_case->timeout,
                    (struct ms_solve_options){}, &outcome);
    if (strncmp(outcome.text, "-1/", 3) != 0 || !strstr(outcome.text, test_case->reason))
        fail_msg("%s", outcome.text);
    assert_int_equal(stop_reason, test_case->stop_reason);
    free(outcome.text);
}

/* The program and its descendants inherit a pipe, which reaches end of file when all have exited.
 */
static void test_no_process_outlives_command(void **) {
    for (size_t i = 0; i < 3; i++) {
        const int signal_number = (int[]){SIGINT, SIGTERM, SIGKILL}[i];
        int pipe_fds[2], status;
        char byte;
        assert_int_equal(pipe(pipe_fds), 0);
        const pid_t pid = fork();
        if (!pid) {
            signal(SIGINT, SIG_DFL);
            dup2(pipe_fds[1], 9);
            execl(
                MAZESOLVE_PATH, "mazesolve", SOURCE_DIRECTORY "/mazes/loops.txt", "--timeout=1000",
                "--robot=trap '' INT TERM; setsid sh -c 'setsid sleep 1000 & echo >&9' & sleep 1000",
                nullptr);
            _exit(127);
        }
        close(pipe_fds[1]);
        assert_int_equal(read(pipe_fds[0], &byte, 1), 1);
        kill(pid, signal_number);
        assert_int_equal(read(pipe_fds[0], &byte, 1), 0);
        assert_int_equal(waitpid(pid, &status, 0), pid);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signal_number);
        while (wait(nullptr) > 0)
            ;
        close(pipe_fds[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_no_process_outlives_command)};
    prctl(PR_SET_CHILD_SUBREAPER, 1L);
    return run_table_tests(protocol_cases, test_protocol_replies) +
               run_table_tests(failure_cases, test_reports_stop_reason) +
               cmocka_run_group_tests(tests, nullptr, nullptr) !=
           0;
}
