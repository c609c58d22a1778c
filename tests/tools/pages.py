"""Opens HTML output in headless Chromium, and checks what it displays against --trace."""
import json
import os
import pathlib
import shutil
import subprocess
import unittest
from typing import Any

from selenium.webdriver import ActionChains, Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

Event = dict[str, Any]
TICK_EVENTS = ("advance", "backtrack", "crash", "expand", "fill")
UNTRUSTED_TEXT = "<img src=x onerror=alert(1)>\"'&amp;{{script}}<!--"
READ_PANELS_SCRIPT = """return [...document.querySelectorAll('.panel')].map((panel) => ({
    counts: Object.fromEntries([...panel.querySelectorAll('dt')].map(
        (name) => [name.textContent, Number(name.nextSibling.textContent)])),
    label: panel.querySelector('.records-label').textContent,
    records: [...panel.querySelectorAll('li[data-cell]')].map((item) => [
        Number(item.querySelector('b').textContent), item.querySelector('small').textContent,
        item.className]),
    image: panel.querySelector('canvas').toDataURL()}))"""


def run_mazesolve(*arguments: str) -> str:
    process = subprocess.run(["mazesolve", *arguments], stdout=subprocess.PIPE, text=True,
                             check=False)
    assert process.returncode != 2
    return process.stdout


def collect_traces(*arguments: str) -> list[list[Event]]:
    runs: list[list[Event]] = []
    output = run_mazesolve(*arguments, "--trace", "--format=json")
    for event in map(json.loads, output.splitlines()):
        if event.get("event") == "start":
            runs.append([])
        if "event" in event:
            runs[-1].append(event)
    return runs


def get_events_until(tick: int, events: list[Event]) -> list[Event]:
    indices = [i for i, event in enumerate(events) if event["event"] in TICK_EVENTS]
    return events[:indices[tick]] if tick < len(indices) else events


def count_events(events: list[Event], *kinds: str) -> int:
    return sum(event["event"] in kinds for event in events)


def get_record_cells(events: list[Event]) -> list[str]:
    cells: list[str] = []
    for event in events:
        if event["event"] in ("push", "store"):
            cells.append("{},{}".format(*event["at"]))
        del cells[event["stored"]:]
    return cells


class HtmlPageTest(unittest.TestCase):
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        options: Any = ChromeOptions()
        for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "disable-dev-shm-usage", *["no-sandbox"] * (os.geteuid() == 0)]:
            options.add_argument("--" + flag)
        cls.browser = Chrome(service=Service(str(shutil.which("chromedriver"))), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.implicitly_wait(30)
        run_mazesolve("generate", "loopy", "--size=21", "--seed=3", "-o", "maze.txt")

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def open_page(self, *arguments: str, ready_selector: str = ".scrubber") -> Any:
        run_mazesolve(*arguments, "-o", "page.html")
        self.browser.get(pathlib.Path("page.html").resolve().as_uri())
        return self.find_element(ready_selector)

    def find_element(self, selector: str) -> Any:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def press_keys(self, keys: str) -> None:
        actions: Any = ActionChains
        actions(self.browser).send_keys(keys).perform()

    def get_tick(self) -> int:
        return int(self.find_element(".clock").text.split()[0])

    def seek(self, tick: int) -> Any:
        self.browser.execute_script(
            "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
            self.find_element(".scrubber"), tick)
        return self.browser.execute_script(READ_PANELS_SCRIPT)

    def test_counters_and_records_match_trace(self) -> None:
        arguments = ["maze.txt", "--algo=backtrack,junction,stack,replay"]
        self.open_page(*arguments)
        runs = collect_traces(*arguments)
        for tick in [0, 1, 2, 147, 60, 12, 59, 100, 13, 0]:
            panels = self.seek(tick)
            self.assertEqual(len(panels), 5)
            for panel, run in zip(panels, runs):
                events = get_events_until(tick, run)
                self.assertEqual(panel["counts"], {
                    "steps": events[-1]["step"], "backtracks": count_events(events, "backtrack"),
                    "visited": count_events(events, "start", "advance")})
                self.assertTrue(panel["label"].endswith(f": {events[-1]['stored']}"))
                self.assertEqual(len(panel["records"]), min(events[-1]["stored"], 12))
                cells = get_record_cells(runs[3] if run is runs[4] else events)
                for number, cell, _ in panel["records"]:
                    self.assertEqual(cell, cells[number - 1])
            current = [record[0] for record in panels[4]["records"] if record[2] == "current"]
            self.assertEqual(current, [count_events(get_events_until(tick, runs[4]), "replay")])

    def test_planner_counters_match_trace(self) -> None:
        arguments = ["maze.txt", "--algo=bfs,astar,deadend"]
        self.open_page(*arguments)
        for tick in [5, 25, 500]:
            for panel, run in zip(self.seek(tick), collect_traces(*arguments), strict=True):
                events = get_events_until(tick, run)
                self.assertEqual(list(map(panel["counts"].pop, ["examined", "steps"])),
                                 [count_events(events, "expand", "fill"), events[-1]["step"]])
                self.assertEqual(list(panel["counts"].values()), [events[-1]["stored"]])

    def test_keyboard_and_mouse_controls(self) -> None:
        scrubber = self.open_page("maze.txt", "--algo=stack")
        first = self.seek(0)
        self.press_keys(Keys.RIGHT * 3 + Keys.LEFT)
        self.assertEqual(self.get_tick(), 2)
        self.assertNotEqual(self.seek(2)[0]["image"], first[0]["image"])
        self.find_element(".forward").click()
        self.find_element(".forward").click()
        self.find_element(".back").click()
        self.assertEqual(self.get_tick(), 3)
        scrubber.click()
        self.assertAlmostEqual(self.get_tick(), 73, delta=3)
        self.press_keys(Keys.HOME)
        self.assertEqual(self.browser.execute_script(READ_PANELS_SCRIPT), first)
        self.press_keys("++++ ")
        self.find_element(".outcome:not(:empty)")
        self.assertEqual((self.get_tick(), self.find_element(".play").text), (147, "Play"))

    def test_escapes_untrusted_text(self) -> None:
        shutil.copy("maze.txt", UNTRUSTED_TEXT)
        robot = "echo 'setText 1 19 </script>\"'; echo setColor 1 19 r; echo moveForward; read a"
        self.open_page(UNTRUSTED_TEXT, "--robot=" + robot, "--name=" + UNTRUSTED_TEXT)
        self.assertEqual([self.browser.title, self.find_element("h1").text,
                          self.find_element(".name").text], [UNTRUSTED_TEXT] * 3)
        config = json.loads(self.find_element(".player").get_attribute("data-config"))
        self.assertEqual(config["runs"][0]["texts"], ["", '</script>"'])
        self.assertEqual(self.seek(1)[0]["counts"]["crashes"], 1)
        self.assertEqual(self.browser.execute_script("return document.images.length"), 0)

    def test_draws_annotations(self) -> None:
        images = set()
        for command in ["", "setColor 3 19 r", "setText 3 19 hi", "setWall 3 19 s"]:
            self.open_page("maze.txt", f"--robot=echo {command}; echo wallFront; read a")
            images.add(self.seek(0)[0]["image"])
        self.assertEqual(len(images), 4)

    def test_renders_study_and_report(self) -> None:
        arguments = ["compare", "prim", "--count=20", "--algo=stack,flood"]
        table = self.open_page(*arguments, ready_selector="table").text
        self.assertEqual(table.split(),
                         " ".join(run_mazesolve(*arguments).splitlines()[1:4]).split())
        self.assertIn("flood", self.find_element(".plot svg").text)
        self.open_page("grade", "--algo=wall")
        self.assertIn("FAIL", self.find_element(".failed").text)
        self.assertEqual(self.seek(100)[0]["counts"]["steps"], 8)

    def test_seeks_in_million_step_run(self) -> None:
        run_mazesolve("generate", "kruskal", "--size=1001", "-o", "large.txt")
        self.open_page("large.txt", "--algo=mouse", "--max-steps=1000000")
        for tick in [1000000, 17, 654321]:
            self.assertEqual(self.seek(tick)[0]["counts"]["steps"], tick)

    def test_fits_narrow_viewport(self) -> None:
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 360, "height": 700, "deviceScaleFactor": 2, "mobile": False})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for arguments in (["maze.txt", "--algo=replay,bfs"], ["compare", "-n5"],
                          ["grade", "-awall"]):
            self.open_page(*arguments, ready_selector="table, .scrubber")
            self.assertLessEqual(self.find_element("html").get_property("scrollWidth"), 360)


if __name__ == "__main__":
    unittest.main()
