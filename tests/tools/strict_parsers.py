"""Runs every command with every format that its --help lists, and parses each output strictly."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Callable
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy
from PIL import Image, ImageSequence

SOURCE = Path(sys.argv[1])
SOLVED = str(SOURCE / "mazes/loops.txt")
UNSOLVABLE = str(SOURCE / "mazes/no-route.txt")
GIVEN_UP = str(SOURCE / "mazes/goal-in-void.txt")
AWKWARD_NAME = "=<a href=\"x\">, 'b' & \x1b[2J\udcff]]>"
ROBOT = ["--robot=echo wallFront; echo '<oops> \"&' >&2; exit 1", f"--name={AWKWARD_NAME}"]

# The arguments of each scenario, and its exit status.
SCENARIOS: dict[str, list[tuple[list[str], int]]] = {
    "solve": [
        ([SOLVED, "--algo=replay,astar"], 0),
        ([UNSOLVABLE, "--algo=stack,shortest"], 1),
        ([GIVEN_UP, "--algo=wall"], 3),
        ([SOLVED, *ROBOT], 3),
        (["empty.txt"], 2),
    ],
    "generate": [
        (["contest"], 0),
        (["scatter", "--size=9", "--density=0.9"], 0),
        (["--count=0"], 0),
    ],
    "convert": [(["contest.txt"], 0), ([UNSOLVABLE], 0), (["empty.txt"], 2)],
    "info": [([SOLVED], 0), ([UNSOLVABLE], 0), (["empty.txt"], 2)],
    "compare": [
        (["--count=3"], 0),
        (["prim", "arena", "--size=9,15", "--count=2", "--algo=wall,replay"], 0),
        ([UNSOLVABLE], 0),
        ([SOLVED, *ROBOT], 0),
        (["--count=0"], 2),
    ],
    "grade": [
        (["--algo=replay", "--count=1"], 0),
        (["--algo=wall", "--class=arena", "--count=1"], 1),
        (["--class=prim", "--count=1", *ROBOT], 1),
        (["--algo=wall", UNSOLVABLE], 2),
    ],
}
# A format may refuse what it cannot represent, but then it writes no file.
REFUSAL = re.compile(rb"cannot hold this maze|there is no maze to draw")


def parse_text(data: bytes) -> None:
    assert not re.search("[\0-\x09\x0b-\x1f\x7f]", data.decode())


def parse_xml(data: bytes) -> None:
    ElementTree.fromstring(data)


def parse_junit(data: bytes) -> None:
    for element in ElementTree.fromstring(data).iter():
        if element.tag in ("testsuites", "testsuite", "testcase"):
            assert float(element.attrib["time"]) >= 0


def make_json_object(members: list[tuple[str, object]]) -> dict[str, object]:
    assert len(dict(members)) == len(members), "a key is repeated"
    return dict(members)


def reject_json_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def parse_json_lines(data: bytes) -> None:
    for line in data.decode().splitlines():
        json.loads(line, object_pairs_hook=make_json_object, parse_constant=reject_json_constant)


def parse_csv(data: bytes) -> None:
    if not data:  # no mazes
        return
    header, *rows = csv.reader(io.StringIO(data.decode(), newline=""), strict=True)
    is_grid = all(field.isdigit() for field in header)
    assert is_grid or len(set(header)) == len(header)
    assert all(len(row) == len(header) for row in rows)


def parse_npy(data: bytes) -> None:
    stream = io.BytesIO(data)
    assert numpy.load(stream).ndim == 3
    assert not stream.read()


def parse_image(data: bytes, expected_format: str) -> None:
    Image.open(io.BytesIO(data), formats=[expected_format]).verify()
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data))):
        frame.load()


class StrictHtmlParser(HTMLParser):
    """Requires matching tags, and no repeated attribute."""

    def __init__(self) -> None:
        super().__init__()
        self.open_tags: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        assert len(dict(attrs)) == len(attrs), f"<{tag}> repeats an attribute"
        if tag not in ("meta", "link", "input", "img", "br"):
            self.open_tags.append(tag)

    def handle_endtag(self, tag: str) -> None:
        assert self.open_tags.pop() == tag


def parse_html(data: bytes) -> None:
    parser = StrictHtmlParser()
    parser.feed(data.decode())
    assert not parser.open_tags
    for svg in re.findall(rb"<svg xmlns.*?</svg>", data, re.DOTALL):
        parse_xml(svg)


def parse_maz(data: bytes) -> None:
    assert len(data) % 256 == 0 and all(cell < 16 for cell in data)


PARSERS: dict[str, Callable[[bytes], None]] = {
    "svg": parse_xml,
    "junit": parse_junit,
    "json": parse_json_lines,
    "csv": parse_csv,
    "npy": parse_npy,
    "png": lambda data: parse_image(data, "PNG"),
    "gif": lambda data: parse_image(data, "GIF"),
    "html": parse_html,
    "maz": parse_maz,
}


def check_answer_formats() -> None:
    Path("answers.txt").write_text("DDDD\n<\"oops\",\x1b\nno solution\n")
    Path("mazes.txt").write_bytes(run_mazesolve("generate", "--size=7", "--count=3").stdout)
    for name in list_formats("check"):
        assert check_scenario("check", name, ["mazes.txt", "answers.txt"], 1)


def run_mazesolve(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["mazesolve", *arguments], stdin=subprocess.DEVNULL, capture_output=True)


def list_formats(command: str) -> list[str]:
    prefix = "--format="
    choices = run_mazesolve("--complete", f"mazesolve {command} {prefix}").stdout.decode()
    return [choice.removeprefix(prefix) for choice in choices.split()]


def check_scenario(command: str, name: str, arguments: list[str], expected_status: int) -> bool:
    """Returns True if there was an output to parse."""
    output = Path("output")
    output.unlink(missing_ok=True)
    result = run_mazesolve(command, *arguments, f"--format={name}", f"--output={output}")
    if expected_status == 2 or REFUSAL.search(result.stderr):
        assert result.returncode == 2 and not output.exists(), result
        return False
    assert result.returncode == expected_status, result
    try:
        PARSERS.get(name, parse_text)(output.read_bytes())
    except Exception as error:
        raise AssertionError(f"malformed output from {result.args!r}") from error
    return True


def main() -> None:
    Path("empty.txt").touch()
    run_mazesolve("generate", "contest", "--format=lines", "--output=contest.txt")
    for command, scenarios in SCENARIOS.items():
        names = list_formats(command)
        assert names, command
        for name in names:
            parsed = [check_scenario(command, name, *scenario) for scenario in scenarios]
            assert any(parsed), f"{command} never wrote {name}"
    check_answer_formats()
    parse_json_lines(run_mazesolve(SOLVED, *ROBOT, "--trace", "--format=json").stdout)
    run_mazesolve("compare", "--count=3", "--plot=plot.svg")
    images = [path for path in (SOURCE / "docs").iterdir() if path.suffix[1:] in PARSERS]
    assert images
    for path in [Path("plot.svg"), *images]:
        PARSERS[path.suffix[1:]](path.read_bytes())


main()
