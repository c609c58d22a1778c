# The manual's line for a stranger's code: it must grade, and hide the teacher's files.
. "$(dirname "$0")/common.sh"
require_tool bubblewrap bwrap --unshare-all --ro-bind / / --proc /proc true
require_tool "the system's Python" /usr/bin/python3 --version
jail=
eval "$(sed -n "/^jail='/,/'$/p" "$source/docs/grading.md")"
mkdir students
echo secret >marks.csv
mazesolve starter python >'students/ann lee.py'
cat - 'students/ann lee.py' >students/nosy.py <<PYTHON
import os, socket
assert not os.path.exists("$temp_dir/marks.csv") and not os.access("/usr", os.W_OK)
assert [name for _, name in socket.if_nameindex()] == ["lo"] and os.getpid() < 10
PYTHON
mazesolve grade --each="$jail" students/*.py --class=prim --count=3
! mazesolve grade --each='python3 {}' students/nosy.py --class=prim --count=3 || exit 1
