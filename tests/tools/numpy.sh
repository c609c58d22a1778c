# What we write, NumPy reads; and what it writes, we read.
. "$(dirname "$0")/common.sh"
require_tool NumPy /usr/bin/python3 -c 'import numpy'
mazesolve generate loopy --size=9x71 --count=5 -o mazes.npy
mazesolve generate loopy --size=9x71 --count=5 --format=numbers -o mazes.txt
mazesolve mazes.npy -o routes.npy
mazesolve mazes.txt --format=matrix -o routes.txt
/usr/bin/python3 "$source/tests/tools/arrays.py"
mazesolve mazes.txt --format=moves >expected
for file in mazes.npy fortran.npy floats.npy; do
    mazesolve "$file" --format=moves | cmp - expected
done
