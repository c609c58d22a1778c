// Draws a maze, and the current tick of a recording, on a canvas.
/* global CONSTANTS, Painter, unpackField */
/* exported MazeView */

/**
 * @typedef {object} Maze
 * @property {number} rows
 * @property {number} cols
 * @property {boolean} hasThinWalls
 * @property {number[]} annotationColors as 0xRRGGBB
 * @property {Uint8Array} cells for each cell, its `CONSTANTS.side` exits and `CONSTANTS.cellFlag` bits
 * @property {Uint8Array} shades for each cell, the opacity of its shade, from 0 to 255
 */

/** @typedef {{top: number, left: number, rows: number, cols: number}} Viewport the visible cells */

class MazeView {
  /** A viewport with more cells on a side is drawn as a bitmap, without symbols. */
  static MAX_DETAILED_SIZE = 110;
  /** The number of cells on a side when zoomed in. */
  static ZOOMED_SIZE = 25;
  /** In CSS pixels. */
  static MIN_MARKER_SIZE = 14;
  static MAX_CELL_SIZE = 56;

  /** @type {OffscreenCanvas | undefined} */
  bitmapCanvas;
  /** @type {ImageData | undefined} */
  bitmap;

  /** @param {HTMLCanvasElement} canvas @param {Maze} maze @param {Recording} recording @param {Run} run */
  constructor(canvas, maze, recording, run) {
    this.canvas = canvas;
    this.maze = maze;
    this.recording = recording;
    this.run = run;
    /** @type {number[]} */
    this.endpoints = [];
    const endpointMask = CONSTANTS.cellFlag.start | CONSTANTS.cellFlag.goal;
    for (let cell = 0; cell < maze.cells.length; cell++) {
      if (maze.cells[cell] & endpointMask) this.endpoints.push(cell);
    }
  }

  /** @param {boolean} isZoomed @param {number} highlightedCell a row-major index, or -1 for none */
  draw(isZoomed, highlightedCell = -1) {
    const { canvas, maze, recording } = this;
    const viewport = this.computeViewport(isZoomed);
    canvas.style.setProperty("--aspect-ratio", `${viewport.cols / viewport.rows}`);
    canvas.style.setProperty("--max-width", `${MazeView.MAX_CELL_SIZE * viewport.cols}px`);
    const painter = new Painter(canvas);
    const cellSize = Math.min(canvas.width / viewport.cols, canvas.height / viewport.rows);
    const isDetailed = Math.max(viewport.rows, viewport.cols) <= MazeView.MAX_DETAILED_SIZE;
    const markerSize = isDetailed ? cellSize : Math.max(cellSize, MazeView.MIN_MARKER_SIZE * window.devicePixelRatio);
    /** @param {number} cell */
    const selectCell = (cell, size = cellSize) => {
      const x = ((cell % maze.cols) - viewport.left + 0.5) * cellSize;
      painter.setCellTransform(x, (Math.floor(cell / maze.cols) - viewport.top + 0.5) * cellSize, size);
    };
    if (isDetailed) this.drawCells(painter, viewport, selectCell);
    else this.drawBitmap(painter);
    for (const cell of this.endpoints) {
      selectCell(cell, markerSize);
      if (maze.cells[cell] & CONSTANTS.cellFlag.start) painter.drawStart();
      else painter.drawGoal();
    }
    selectCell(recording.getCounter("robotCell"), markerSize);
    painter.drawRobot(recording.getCounter("robotHeading"));
    if (highlightedCell < 0) return;
    selectCell(highlightedCell, markerSize);
    painter.drawHighlight();
  }

  /** Returns the whole maze or, if `isZoomed`, the cells around the robot. @param {boolean} isZoomed */
  computeViewport(isZoomed) {
    const { maze } = this;
    const maxSize = isZoomed ? MazeView.ZOOMED_SIZE : Infinity;
    const rows = Math.min(maze.rows, maxSize);
    const cols = Math.min(maze.cols, maxSize);
    const robotCell = this.recording.getCounter("robotCell");
    const top = Math.max(Math.min(Math.floor(robotCell / maze.cols) - (rows >> 1), maze.rows - rows), 0);
    const left = Math.max(Math.min((robotCell % maze.cols) - (cols >> 1), maze.cols - cols), 0);
    return { top, left, rows, cols };
  }

  /** @param {Painter} painter @param {Viewport} viewport @param {(cell: number) => void} selectCell */
  drawCells(painter, viewport, selectCell) {
    const { maze, recording } = this;
    const visibleCells = Array.from({ length: viewport.rows * viewport.cols }, (_, i) =>
      (viewport.top + Math.floor(i / viewport.cols)) * maze.cols + viewport.left + (i % viewport.cols));
    /** @param {(cell: number) => void} drawCell */
    const drawLayer = (drawCell) => {
      for (const cell of visibleCells) {
        selectCell(cell);
        drawCell(cell);
      }
    };
    drawLayer((cell) => this.drawCellBackground(painter, cell));
    drawLayer((cell) => {
      if (maze.hasThinWalls) painter.drawWalls("wall", ~maze.cells[cell]);
      const isOnRoute = recording.getAttribute(cell, "state") === CONSTANTS.state.onRoute;
      if (isOnRoute && !(maze.cells[cell] & CONSTANTS.cellFlag.start)) {
        painter.drawRouteSegment(recording.getAttribute(cell, "entryHeading"));
      }
    });
    // A cell with several records shows the number of the oldest.
    const recordNumbers = new Map();
    for (let i = this.run.container ? recording.getCounter("stored") : 0; i--;) {
      recordNumbers.set(recording.getRecord(i).cell, i + 1);
    }
    drawLayer((cell) => {
      const text = this.run.texts[recording.textIndices[cell]];
      painter.drawWalls("frontier", recording.getAttribute(cell, "walls"));
      if (recording.getAttribute(cell, "hasRecord")) painter.drawRecord(`${recordNumbers.get(cell)}`);
      if (recording.getAttribute(cell, "hasCrash")) painter.drawCrash();
      if (text) painter.drawText(recording.getAttribute(cell, "color") ? "#000000" : "foreground", text, 0.36, -0.26);
    });
  }

  /** Draws a wall tile, or the cell's shade, annotated color and state. @param {Painter} painter @param {number} cell */
  drawCellBackground(painter, cell) {
    const { abandoned, expanded, frontier, filled } = CONSTANTS.state;
    const shade = this.maze.shades[cell];
    const state = this.recording.getAttribute(cell, "state");
    const annotation = this.recording.getAttribute(cell, "color");
    if (!(this.maze.cells[cell] & CONSTANTS.cellFlag.open)) painter.fillSquare("wall");
    painter.context.globalAlpha = shade / 255;
    if (shade) painter.fillSquare("shade", 1);
    painter.context.globalAlpha = 1;
    if (annotation) painter.fillSquare(`#${this.maze.annotationColors[annotation - 1].toString(16)}`);
    if (state === abandoned || state === expanded) painter.fillSquare("abandoned", shade || annotation ? 0.4 : undefined);
    if (state === frontier) painter.drawFrontier();
    if (state === filled) painter.drawFilledCell();
  }

  /** Draws one pixel per cell and per thin wall, and scales that to the canvas. @param {Painter} painter */
  drawBitmap(painter) {
    const { rows, cols, hasThinWalls, cells, annotationColors } = this.maze;
    /** Converts 0xRRGGBB to little-endian RGBA. @param {number} rgb */
    const packPixel = (rgb) => 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
    /** @param {Color} color */
    const resolvePixel = (color) => packPixel(parseInt(painter.resolveColor(color).slice(1), 16));
    const stateColors = {
      unvisited: "background", onRoute: "goal", abandoned: "abandoned",
      frontier: "frontier", expanded: "abandoned", filled: "filled",
    };
    /** @type {number[]} */
    const statePixels = [];
    for (const [state, color] of Object.entries(stateColors)) statePixels[CONSTANTS.state[state]] = resolvePixel(color);
    const annotationPixels = annotationColors.map(packPixel);
    const pitch = hasThinWalls ? 2 : 1;
    const width = cols * pitch;
    // Walls narrower than two screen pixels get a fainter color, so that they do not hide the route.
    const isDense = this.canvas.width < 2 * width;
    this.bitmapCanvas ??= new OffscreenCanvas(width, rows * pitch);
    this.bitmap ??= new ImageData(width, rows * pitch);
    const pixels = new Int32Array(this.bitmap.data.buffer).fill(resolvePixel(isDense ? "border" : "wall"));
    const { attributes } = this.recording;
    const {
      attribute: { state: stateMask, color: colorMask }, cellFlag: { open }, side: { down, right }, state: { onRoute },
    } = CONSTANTS;
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let col = 0, index = row * pitch * width; col < cols; col++, cell++, index += pitch) {
        if (!(cells[cell] & open)) continue;
        const state = unpackField(attributes[cell], stateMask);
        const annotation = unpackField(attributes[cell], colorMask);
        pixels[index] = annotation && state !== onRoute ? annotationPixels[annotation - 1] : statePixels[state];
        if (hasThinWalls && cells[cell] & down) pixels[index + width] = pixels[index];
        if (hasThinWalls && cells[cell] & right) pixels[index + 1] = pixels[index];
      }
    }
    this.bitmapCanvas.getContext("2d")?.putImageData(this.bitmap, 0, 0);
    painter.context.imageSmoothingEnabled = isDense;
    painter.context.imageSmoothingQuality = "high";
    painter.context.drawImage(this.bitmapCanvas, 0, 0, this.canvas.width, this.canvas.height);
  }
}
