import java.util.Scanner;

/**
 * A maze robot. Replace explore(), and try it:
 *
 * <pre>
 * javac Robot.java
 * mazesolve grade --robot='java Robot'
 * mazesolve generate | mazesolve --robot='java Robot' --animate
 * </pre>
 *
 * <p>System.out talks to mazesolve, so print your own notes to System.err.
 */
final class Robot {
  /** From where the robot now faces. */
  enum Direction { AHEAD, RIGHT, BEHIND, LEFT }

  enum Sight { WALL, PASSAGE, BEEN_BEFORE }

  /**
   * Walks from the start to the goal. This one keeps its left hand on the wall, which fails where
   * there are loops.
   *
   * @param run counts from 1 on each maze
   */
  static void explore(int run) {
    Direction[] order = {Direction.LEFT, Direction.AHEAD, Direction.RIGHT, Direction.BEHIND};
    while (!atGoal()) {
      for (Direction direction : order) {
        if (!isWall(direction)) {
          face(direction);
          advance();
          break;
        }
      }
    }
  }

  // The robot. Nothing below needs changing.

  private static final String[] SIDES = {"Front", "Right", "Back", "Left"};
  private static final Scanner REPLIES = new Scanner(System.in);

  static String ask(String command) {
    System.out.println(command);
    System.out.flush();
    return REPLIES.nextLine();
  }

  static boolean isWall(Direction direction) {
    return ask("wall" + SIDES[direction.ordinal()]).equals("true");
  }

  /** What lies one step that way. Under --forbid=visited, use isWall(). */
  static Sight look(Direction direction) {
    if (isWall(direction)) {
      return Sight.WALL;
    }
    boolean visited = ask("visited" + SIDES[direction.ordinal()]).equals("true");
    return visited ? Sight.BEEN_BEFORE : Sight.PASSAGE;
  }

  static void face(Direction direction) {
    if (direction == Direction.LEFT) {
      ask("turnLeft");
      return;
    }
    for (int turn = 0; turn < direction.ordinal(); turn++) {
      ask("turnRight");
    }
  }

  /** Takes one step ahead. False if there is a wall, which counts as a crash. */
  static boolean advance() {
    return ask("moveForward").equals("ack");
  }

  static boolean atGoal() {
    return ask("atGoal").equals("true");
  }

  /** The program is stopped after its last run on a maze. */
  public static void main(String[] arguments) {
    explore(1);
    for (int run = 2; atGoal(); run++) {
      ask("ackReset"); // back to the start, facing north
      explore(run);
    }
  }
}
