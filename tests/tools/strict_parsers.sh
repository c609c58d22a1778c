# Every output is well formed, according to parsers that share no code with ours.
. "$(dirname "$0")/common.sh"
require_tool 'NumPy and Pillow' /usr/bin/python3 -c 'import numpy, PIL'
/usr/bin/python3 "$source/tests/tools/strict_parsers.py" "$source"
