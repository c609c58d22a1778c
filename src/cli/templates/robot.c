/* A maze robot. Replace explore(), and try it:
 *
 *     cc robot.c -o robot
 *     mazesolve grade --robot=./robot
 *     mazesolve generate | mazesolve --robot=./robot --animate
 *
 * Standard output talks to mazesolve, so print your own notes to stderr. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum direction { AHEAD, RIGHT, BEHIND, LEFT }; /* from where the robot now faces */
enum sight { WALL, PASSAGE, BEEN_BEFORE };

/* What lies one step that way. Under --forbid=visited, use is_wall(). */
enum sight look(enum direction direction);
bool is_wall(enum direction direction);
void face(enum direction direction);
/* Takes one step ahead. False if there is a wall, which counts as a crash. */
bool advance(void);
bool at_goal(void);

/* Walks from the start to the goal. `run` counts from 1 on each maze.
 * This one keeps its left hand on the wall, which fails where there are loops. */
static void explore(int run) {
    (void)run;
    const enum direction order[] = {LEFT, AHEAD, RIGHT, BEHIND};
    while (!at_goal()) {
        int choice = 0;
        while (choice < 3 && is_wall(order[choice]))
            choice++;
        face(order[choice]);
        advance();
    }
}

/* The robot. Nothing below needs changing. */

static const char *const sides[] = {"Front", "Right", "Back", "Left"};

/* Sends a command, which may end in a side. True if the reply is yes. */
static bool ask(const char *command, const char *side) {
    char reply[64];
    printf("%s%s\n", command, side);
    fflush(stdout);
    if (!fgets(reply, sizeof reply, stdin)) exit(0);
    return strcmp(reply, "true\n") == 0 || strcmp(reply, "ack\n") == 0;
}

bool is_wall(enum direction direction) {
    return ask("wall", sides[direction]);
}

enum sight look(enum direction direction) {
    if (is_wall(direction)) return WALL;
    return ask("visited", sides[direction]) ? BEEN_BEFORE : PASSAGE;
}

void face(enum direction direction) {
    if (direction == RIGHT || direction == BEHIND) ask("turn", "Right");
    if (direction == BEHIND) ask("turn", "Right");
    if (direction == LEFT) ask("turn", "Left");
}

bool advance(void) {
    return ask("moveForward", "");
}

bool at_goal(void) {
    return ask("atGoal", "");
}

/* mazesolve stops the program after its last run on a maze. */
int main(void) {
    explore(1);
    for (int run = 2; at_goal(); run++) {
        ask("ackReset", ""); /* back to the start, facing north */
        explore(run);
    }
    return 0;
}
