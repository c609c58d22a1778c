. "$(dirname "$0")/common.sh"
mazesolve starter c >robot.c
cc -std=c99 -Wall -Wextra -Wpedantic -Werror robot.c -o robot
check_starter ./robot
sed 's/(void)run;/face(RIGHT); advance(); for (int i = 0; i < 3; i++) fprintf(stderr, "%d", look("\\0\\3\\2"[i])); exit(0);/' robot.c >look.c
cc look.c -o look
check_look ./look 102
