. "$(dirname "$0")/common.sh"
require_tool 'a JDK' javac -version
mazesolve starter java >Robot.java
javac -Xlint:all -Werror Robot.java
check_starter 'java Robot'

mkdir look deep
sed 's/^    Direction\[\] order/face(Direction.RIGHT); advance(); System.err.println(look(Direction.AHEAD) + " " + look(Direction.LEFT) + " " + look(Direction.BEHIND)); System.exit(0); &/' \
    Robot.java >look/Robot.java
check_look 'java look/Robot.java' 'passage wall been-before'

# An exception is shown, though a thousand frames follow it.
sed 's/^    Direction\[\] order/explore(run); &/' Robot.java >deep/Robot.java
mazesolve "$source/mazes/tutorial.txt" --robot='java deep/Robot.java' >died || true
grep -q '^Reason: .*java.lang.StackOverflowError' died
grep -q '^  |     at Robot.explore' died
