// The panel of one run: its counters, its maze view, and the list of the solver's records.
/* global MazeView, cloneTemplate, createElement, findElement */
/* exported Panel */

class Panel {
  /** Indexed by heading. */
  static ARROWS = [..."↑↗→↘↓↙←↖", ""];
  static MAX_VISIBLE_RECORDS = 12;
  static COUNTERS_BY_KIND = {
    explorer: ["steps", "backtracks", "visited"],
    program: ["steps", "backtracks", "visited", "crashes"],
    planner: ["examined", "steps"],
  };

  /** @param {Maze} maze @param {Run} run @param {Recording} recording */
  constructor(maze, run, recording) {
    this.maze = maze;
    this.run = run;
    this.recording = recording;
    this.root = findElement(cloneTemplate("panel"), ".panel");
    this.view = new MazeView(/** @type {HTMLCanvasElement} */ (findElement(this.root, "canvas")), maze, recording, run);
    this.isZoomed = false;
    findElement(this.root, ".name").textContent = run.name;
    findElement(this.root, ".memory").hidden = !run.container;
    const recordList = findElement(this.root, ".records");
    recordList.addEventListener("pointerover", ({ target }) => {
      const cell = /** @type {HTMLElement} */ (target).closest("li")?.dataset.cell;
      this.view.draw(this.isZoomed, Number(cell ?? -1));
    });
    recordList.addEventListener("pointerleave", () => this.view.draw(this.isZoomed));
  }

  /** @param {number} tick @param {boolean} isZoomed */
  renderTick(tick, isZoomed) {
    const { run, recording } = this;
    this.isZoomed = isZoomed;
    recording.seek(tick);
    // A planner with no label for its queue emits no search events.
    const omitsSearch = run.kind === "planner" && !run.recordsLabel;
    const counters = Panel.COUNTERS_BY_KIND[run.kind].filter((name) => !(omitsSearch && name === "examined"))
      .map((name) => [name, `${recording.getCounter(name)}`]);
    if (run.recordsLabel && !run.container) {
      counters.push([run.recordsLabel.toLowerCase(), `${recording.getCounter("stored")}`]);
    }
    findElement(this.root, ".counters").replaceChildren(
      ...counters.flatMap(([name, value]) => [createElement("dt", name), createElement("dd", value)]));
    findElement(this.root, ".outcome").textContent =
      tick < run.tickCount ? "" : [run.outcome, run.reason].filter(Boolean).join(": ");
    if (run.container) this.renderRecords();
    this.view.draw(isZoomed);
  }

  /** Lists the records around the current one: the top of the stack, or the one being read. */
  renderRecords() {
    const { recording, run } = this;
    const recordCount = recording.getCounter("stored");
    let currentIndex = (recording.getCounter("replayed") || recordCount) - 1;
    for (let i = 0; run.container === "map" && i < recordCount; i++) {
      if (recording.getRecord(i).cell === recording.getCounter("robotCell")) currentIndex = i;
    }
    const windowSize = Panel.MAX_VISIBLE_RECORDS;
    const end = Math.min(Math.max(currentIndex + 1 + (windowSize >> 1), windowSize), recordCount);
    const first = Math.max(end - windowSize, 0);
    const items = Array.from({ length: end - first }, (_, i) => this.createRecordItem(first + i, currentIndex));
    /** @param {number} hiddenCount @param {string} label */
    const createOverflowItems = (hiddenCount, label) =>
      (hiddenCount ? [Object.assign(createElement("li", `${hiddenCount} ${label}`), { className: "overflow" })] : []);
    findElement(this.root, ".records-label").textContent = `${run.recordsLabel}: ${recordCount}`;
    findElement(this.root, ".records").replaceChildren(
      ...createOverflowItems(first, "earlier"), ...items, ...createOverflowItems(recordCount - end, "later"));
  }

  /** @param {number} index @param {number} currentIndex */
  createRecordItem(index, currentIndex) {
    const { cell, entryHeading, exitHeading } = this.recording.getRecord(index);
    const [entryArrow, exitArrow] = [Panel.ARROWS[entryHeading], Panel.ARROWS[exitHeading]];
    const item = createElement("li",
      createElement("b", `${index + 1}`),
      createElement("span", `${entryArrow ? `in ${entryArrow}` : "start"} ${exitArrow && `out ${exitArrow}`}`),
      createElement("small", `${Math.floor(cell / this.maze.cols)},${cell % this.maze.cols}`));
    item.dataset.cell = `${cell}`;
    item.classList.toggle("current", index === currentIndex);
    item.classList.toggle("replayed", index < this.recording.getCounter("replayed") - 1);
    return item;
  }
}
