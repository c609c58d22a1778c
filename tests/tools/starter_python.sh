. "$(dirname "$0")/common.sh"
require_tool Python python3 --version
mazesolve starter python >robot.py
check_starter 'python3 robot.py'
check_look 'python3 -c "from robot import *; import sys; face(RIGHT); advance(); print(*map(look, (AHEAD, LEFT, BEHIND)), file=sys.stderr)"' \
    'passage wall been-before'
