# The pages, in a real browser.
. "$(dirname "$0")/common.sh"
require_tool Chromium command -v chromium
require_tool ChromeDriver command -v chromedriver
require_tool Selenium /usr/bin/python3 -c 'import selenium'
/usr/bin/python3 "$source/tests/tools/pages.py"
