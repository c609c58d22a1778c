// Draws the symbols of a cell on a canvas, in coordinates where the cell spans -0.5 to 0.5.
/* global CONSTANTS */
/* exported Painter */

/** @typedef {string} Color a CSS color, or the name of a custom property in page.css without its "--" */

class Painter {
  static ROUTE_WIDTH = 0.34;
  static WALL_WIDTH = 0.13;

  /** Clears `canvas`, and sets its resolution to that of the screen. @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const ratio = window.devicePixelRatio;
    canvas.width = Math.max(Math.round(canvas.clientWidth * ratio), 1);
    canvas.height = Math.max(Math.round(canvas.clientHeight * ratio), 1);
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.style = getComputedStyle(canvas);
    /** @type {Map<Color, string>} */
    this.colorCache = new Map();
  }

  /** @param {Color} color */
  resolveColor(color) {
    if (!this.colorCache.has(color)) this.colorCache.set(color, this.style.getPropertyValue(`--${color}`) || color);
    return /** @type {string} */ (this.colorCache.get(color));
  }

  /** @param {Color} color */
  setColor(color) {
    this.context.fillStyle = this.context.strokeStyle = this.resolveColor(color);
  }

  /** Sets the center and size of the cell, in pixels. @param {number} x @param {number} y @param {number} size */
  setCellTransform(x, y, size) {
    this.context.setTransform(size, 0, 0, size, x, y);
  }

  /** The default `size` overlaps adjacent cells, to hide antialiased seams. @param {Color} color */
  fillSquare(color, size = 1.02) {
    this.setColor(color);
    this.context.fillRect(-size / 2, -size / 2, size, size);
  }

  /** @param {Color} color @param {number} width @param {number[]} coordinates alternating x and y */
  drawPolyline(color, width, coordinates) {
    this.setColor(color);
    Object.assign(this.context, { lineWidth: width, lineCap: "round", lineJoin: "round" });
    this.context.beginPath();
    for (let i = 0; i < coordinates.length; i += 2) this.context.lineTo(coordinates[i], coordinates[i + 1]);
    this.context.stroke();
  }

  /** @param {Color} color @param {number} radius */
  fillCircle(color, radius) {
    this.setColor(color);
    this.context.beginPath();
    this.context.arc(0, 0, radius, 0, 2 * Math.PI);
    this.context.fill();
  }

  /** @param {Color} color @param {string} text @param {number} height */
  drawText(color, text, height, y = 0) {
    const FONT_SCALE = 32; // browsers round font sizes below one pixel
    this.setColor(color);
    this.context.save();
    this.context.scale(1 / FONT_SCALE, 1 / FONT_SCALE);
    Object.assign(this.context, {
      font: `bold ${height * FONT_SCALE}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle",
    });
    this.context.fillText(text, 0, (y + 0.04) * FONT_SCALE, 0.86 * FONT_SCALE);
    this.context.restore();
  }

  /** @param {Color} color @param {number} sides a mask of `CONSTANTS.side` bits */
  drawWalls(color, sides) {
    const { up, down, left, right } = CONSTANTS.side;
    if (sides & up) this.drawPolyline(color, Painter.WALL_WIDTH, [-0.5, -0.5, 0.5, -0.5]);
    if (sides & down) this.drawPolyline(color, Painter.WALL_WIDTH, [-0.5, 0.5, 0.5, 0.5]);
    if (sides & left) this.drawPolyline(color, Painter.WALL_WIDTH, [-0.5, -0.5, -0.5, 0.5]);
    if (sides & right) this.drawPolyline(color, Painter.WALL_WIDTH, [0.5, -0.5, 0.5, 0.5]);
  }

  /** Draws the route from the previous cell. @param {number} entryHeading in eighths of a turn from up */
  drawRouteSegment(entryHeading) {
    const angle = (entryHeading * Math.PI) / 4;
    this.drawPolyline("route", Painter.ROUTE_WIDTH, [0, 0, -Math.round(Math.sin(angle)), Math.round(Math.cos(angle))]);
  }

  drawStart() {
    this.fillCircle("start", 0.48);
    this.drawText("#ffffff", "S", 0.7);
  }

  drawGoal() {
    this.fillSquare("goal", 0.9);
    this.drawText("#ffffff", "G", 0.7);
  }

  drawFrontier() {
    this.drawPolyline("frontier", 0.16, [0, -0.3, 0.3, 0, 0, 0.3, -0.3, 0, 0, -0.3]);
  }

  drawFilledCell() {
    this.fillSquare("filled");
    this.drawPolyline("muted", 0.06, [-0.35, 0.35, 0.35, -0.35]);
  }

  drawCrash() {
    this.drawPolyline("foreground", 0.1, [-0.3, -0.3, 0.3, 0.3, 0, 0, 0.3, -0.3, -0.3, 0.3]);
  }

  drawHighlight() {
    this.drawPolyline("frontier", 0.2, [-0.8, -0.8, 0.8, -0.8, 0.8, 0.8, -0.8, 0.8, -0.8, -0.8]);
  }

  /** @param {string} label */
  drawRecord(label) {
    this.fillCircle("record", 0.46);
    this.fillCircle("background", 0.37);
    this.drawText("foreground", label, label.length > 2 ? 0.4 : 0.55);
  }

  /** @param {number} heading in eighths of a turn from up */
  drawRobot(heading) {
    this.context.rotate((heading * Math.PI) / 4);
    this.drawPolyline("background", 0.18, [0, -0.45, 0.38, 0.38, 0, 0.18, -0.38, 0.38, 0, -0.45]);
    this.setColor("foreground");
    this.context.fill();
  }
}
