// The player: the clock that its panels share, the playback controls, and the legend.
/* global MazeView, Painter, Panel, Recording, cloneTemplate, createElement, decodeDataElement, findElement */

class Player {
  /** In ticks per second. */
  static SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 2e5];
  /** The initial speed plays the longest run in at most this many seconds. */
  static TARGET_DURATION = 30;
  /** The maximum clock advance per frame. It limits long delays, as in a background tab. */
  static MAX_FRAME_MILLISECONDS = 250;
  /** Zooming is not offered if it would hide at most this many rows or columns. */
  static MIN_ZOOM_GAIN = 6;

  /** Replaces the data in `root`, as player.c writes it, with a player. @param {HTMLElement} root */
  static async load(root) {
    /** @type {Omit<Maze, "cells" | "shades"> & {runs: Run[]}} */
    const config = JSON.parse(root.dataset.config ?? "");
    const [cellData, ...recordings] = await Promise.all([...root.querySelectorAll("data")].map(decodeDataElement));
    const cellCount = config.rows * config.cols;
    const maze = { ...config, cells: cellData.subarray(0, cellCount), shades: cellData.subarray(cellCount) };
    const panels = config.runs.map((run, i) => new Panel(maze, run, new Recording(run, cellCount, recordings[i])));
    return new Player(root, maze, panels);
  }

  /** @param {HTMLElement} root @param {Maze} maze @param {Panel[]} panels */
  constructor(root, maze, panels) {
    root.replaceChildren(cloneTemplate("player"));
    root.tabIndex = 0;
    findElement(root, ".panels").append(...panels.map((panel) => panel.root));
    findElement(root, ".zoom-control").hidden =
      Math.max(maze.rows, maze.cols) <= MazeView.ZOOMED_SIZE + Player.MIN_ZOOM_GAIN;
    this.root = root;
    this.panels = panels;
    this.lastTick = Math.max(...panels.map((panel) => panel.run.tickCount));
    this.tick = 0;
    /** The ID from requestAnimationFrame(), or 0 when paused. */
    this.frameRequest = 0;
    this.scrubber = /** @type {HTMLInputElement} */ (findElement(root, ".scrubber"));
    this.scrubber.max = `${this.lastTick}`;
    this.zoomCheckbox = /** @type {HTMLInputElement} */ (findElement(root, ".zoom"));
    this.speedSelect = /** @type {HTMLSelectElement} */ (findElement(root, ".speed"));
    const minSpeed = Math.max(this.lastTick / Player.TARGET_DURATION, this.lastTick < 20 ? 2 : 5);
    const speeds = Player.SPEEDS.filter((speed) => speed <= Math.max(this.lastTick, 10));
    this.speedSelect.append(...speeds.map((speed) => new Option(`${speed} a second`, `${speed}`)));
    this.speedSelect.value = `${speeds.find((speed) => speed >= minSpeed) ?? speeds.at(-1)}`;
    this.addEventListeners();
    this.redraw();
  }

  addEventListeners() {
    const { root } = this;
    findElement(root, ".play").addEventListener("click", () => this.togglePlayback());
    findElement(root, ".back").addEventListener("click", () => this.seek(this.tick - 1));
    findElement(root, ".forward").addEventListener("click", () => this.seek(this.tick + 1));
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    this.zoomCheckbox.addEventListener("change", () => this.renderTick(this.tick));
    // If the page has only one player, its keyboard shortcuts work without focus.
    const keyTarget = document.querySelectorAll(".player").length === 1 ? document.body : root;
    keyTarget.addEventListener("keydown", (event) => this.handleKeyDown(event));
    window.addEventListener("resize", () => this.redraw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
  }

  /** @param {KeyboardEvent} event */
  handleKeyDown(event) {
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.togglePlayback(),
      "ArrowLeft": () => this.seek(this.tick - stride),
      "ArrowRight": () => this.seek(this.tick + stride),
      "Home": () => this.seek(0),
      "End": () => this.seek(this.lastTick),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
    };
    const action = actions[event.key];
    const target = /** @type {HTMLElement} */ (event.target);
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || hasModifier) return;
    if (event.key === " " && target.matches("button, select, summary, .zoom")) return;
    event.preventDefault();
    action();
  }

  /** @param {number} offset in the list of speeds */
  changeSpeed(offset) {
    const select = this.speedSelect;
    select.selectedIndex = Math.max(Math.min(select.selectedIndex + offset, select.length - 1), 0);
  }

  /** @param {number} tick is clamped to the length of the longest run */
  renderTick(tick) {
    this.tick = Math.max(Math.min(tick, this.lastTick), 0);
    this.scrubber.value = `${this.tick}`;
    const clock = findElement(this.root, ".clock");
    clock.textContent = `${this.tick} of ${this.lastTick}`;
    clock.style.minWidth = `${2 * `${this.lastTick}`.length + 3}ch`;
    for (const panel of this.panels) panel.renderTick(this.tick, this.zoomCheckbox.checked);
  }

  /** Pauses at `tick`. @param {number} tick */
  seek(tick) {
    this.pause();
    this.renderTick(tick);
  }

  pause() {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    findElement(this.root, ".play").textContent = "Play";
  }

  togglePlayback() {
    if (this.frameRequest) {
      this.pause();
      return;
    }
    let fractionalTick = this.tick < this.lastTick ? this.tick : 0;
    let previousTime = performance.now();
    const advanceFrame = () => {
      const now = performance.now();
      const elapsedSeconds = Math.min(now - previousTime, Player.MAX_FRAME_MILLISECONDS) / 1000;
      fractionalTick += elapsedSeconds * Number(this.speedSelect.value);
      previousTime = now;
      if (Math.floor(fractionalTick) !== this.tick) this.renderTick(Math.floor(fractionalTick));
      this.frameRequest = requestAnimationFrame(advanceFrame);
      if (this.tick === this.lastTick) this.pause();
    };
    findElement(this.root, ".play").textContent = "Pause";
    advanceFrame();
  }

  redraw() {
    this.renderTick(this.tick);
    this.renderLegend();
  }

  /** Lists only the symbols that these runs can show. */
  renderLegend() {
    const runs = this.panels.map((panel) => panel.run);
    const hasSearch = runs.some((run) => run.kind === "planner" && run.recordsLabel);
    const hasExplorer = runs.some((run) => run.kind !== "planner");
    const hasProgram = runs.some((run) => run.kind === "program");
    const hasFilledCells = runs.some((run) => run.kind === "planner" && run.name.startsWith("deadend"));
    const hasShades = this.panels[0].maze.shades.some(Boolean);
    const exploredLabel = [hasExplorer && "abandoned", hasSearch && "examined"].filter(Boolean).join(", or ");
    /** @type {[isShown: boolean, label: string, drawSymbol: (painter: Painter) => void][]} */
    const entries = [
      [true, "start", (painter) => painter.drawStart()],
      [true, "goal", (painter) => painter.drawGoal()],
      [true, "robot, and its heading", (painter) => painter.drawRobot(2)],
      [true, "route so far", (painter) => painter.drawPolyline("route", Painter.ROUTE_WIDTH, [-0.3, 0, 0.3, 0])],
      [hasExplorer || hasSearch, exploredLabel, (painter) => painter.fillSquare("abandoned")],
      [runs.some((run) => run.container), "the cell of a record", (painter) => painter.drawRecord("1")],
      [hasSearch, "frontier: waiting to be examined", (painter) => painter.drawFrontier()],
      [hasFilledCells, "filled in", (painter) => painter.drawFilledCell()],
      [hasShades, "stronger shade: higher cost or distance", (painter) => painter.fillSquare("shade")],
      [hasProgram, "a wall that the program marked",
        (painter) => painter.drawPolyline("frontier", Painter.WALL_WIDTH, [-0.4, 0, 0.4, 0])],
      [hasProgram, "crashed here", (painter) => painter.drawCrash()],
    ];
    const legend = findElement(this.root, ".legend");
    legend.replaceChildren();
    for (const [, label, drawSymbol] of entries.filter(([isShown]) => isShown)) {
      const canvas = document.createElement("canvas");
      legend.append(createElement("li", canvas, label));
      const painter = new Painter(canvas);
      painter.setCellTransform(canvas.width / 2, canvas.height / 2, canvas.width);
      drawSymbol(painter);
    }
  }
}

window.addEventListener("DOMContentLoaded", () => {
  for (const root of document.querySelectorAll("div.player")) Player.load(/** @type {HTMLElement} */ (root));
});
