"""A maze robot. Replace explore(), and try it:

    mazesolve grade --robot='python3 robot.py'
    mazesolve generate | mazesolve --robot='python3 robot.py' --animate

Standard output talks to mazesolve, so print your own notes to sys.stderr.
"""

AHEAD, RIGHT, BEHIND, LEFT = range(4)  # from where the robot now faces
WALL, PASSAGE, BEEN_BEFORE = "wall", "passage", "been-before"


def explore(run: int) -> None:
    """Walks from the start to the goal. `run` counts from 1 on each maze.

    This one keeps its left hand on the wall, which fails where there are loops.
    """
    while not at_goal():
        for direction in LEFT, AHEAD, RIGHT, BEHIND:
            if not is_wall(direction):
                face(direction)
                advance()
                break


# The robot. Nothing below needs changing.

SIDES = "Front", "Right", "Back", "Left"


def ask(command: str) -> str:
    print(command, flush=True)
    return input()


def is_wall(direction: int) -> bool:
    return ask("wall" + SIDES[direction]) == "true"


def look(direction: int) -> str:
    """WALL, PASSAGE or BEEN_BEFORE. Under --forbid=visited, use is_wall()."""
    if is_wall(direction):
        return WALL
    return BEEN_BEFORE if ask("visited" + SIDES[direction]) == "true" else PASSAGE


def face(direction: int) -> None:
    if direction == LEFT:
        ask("turnLeft")
    else:
        for _ in range(direction):
            ask("turnRight")


def advance() -> bool:
    """Takes one step ahead. False if there is a wall, which counts as a crash."""
    return ask("moveForward") == "ack"


def at_goal() -> bool:
    return ask("atGoal") == "true"


def main() -> None:
    """mazesolve stops the program after its last run on a maze."""
    run = 1
    explore(run)
    while at_goal():
        ask("ackReset")  # back to the start, facing north
        run += 1
        explore(run)


if __name__ == "__main__":
    main()
