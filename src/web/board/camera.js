// Which part of a board a canvas shows.

/** The most pixels that a cell is given. */
const LARGEST_CELL = 72;
const MARGIN = 6;

export class Camera {
  rows = 1;
  cols = 1;
  width = 1;
  height = 1;
  /** 1 fits the whole board. */
  zoom = 1;
  /** The board point in the middle of the canvas, in cells. */
  x = 0.5;
  y = 0.5;

  get fittedCell() {
    const room = Math.min((this.width - 2 * MARGIN) / this.cols, (this.height - 2 * MARGIN) / this.rows);
    return Math.max(1e-3, Math.min(room, LARGEST_CELL));
  }

  /** Pixels per cell. */
  get cell() {
    return this.fittedCell * this.zoom;
  }

  /**
   * Moves as near to this view as keeps the board on the canvas.
   * @param {number} zoom
   * @param {number} y
   * @param {number} x
   */
  look(zoom, y, x) {
    this.zoom = Math.max(1, Math.min(zoom, LARGEST_CELL / this.fittedCell));
    const clamp = (/** @type {number} */ centre, /** @type {number} */ pixels, /** @type {number} */ cells) => {
      const reach = Math.min(cells / 2, (pixels / 2 - MARGIN) / this.cell);
      return Math.max(reach, Math.min(centre, cells - reach));
    };
    this.x = clamp(x, this.width, this.cols);
    this.y = clamp(y, this.height, this.rows);
  }

  /**
   * The board point under a canvas point.
   * @param {number} top
   * @param {number} left
   * @returns {[y: number, x: number]}
   */
  pointAt(top, left) {
    return [this.y + (top - this.height / 2) / this.cell, this.x + (left - this.width / 2) / this.cell];
  }

  /**
   * Zooms so that what is under the canvas point stays there.
   * @param {number} factor
   * @param {number} top
   * @param {number} left
   */
  zoomAbout(factor, top = this.height / 2, left = this.width / 2) {
    const [y, x] = this.pointAt(top, left);
    const { y: centreY, x: centreX, zoom } = this;
    this.look(zoom * factor, y, x);
    const ratio = zoom / this.zoom;
    this.look(this.zoom, y + (centreY - y) * ratio, x + (centreX - x) * ratio);
  }

  /** The rows and columns that are at least partly visible; the ends are exclusive. */
  get visible() {
    const [top, left] = this.pointAt(0, 0).map((edge) => Math.max(0, Math.floor(edge)));
    const [bottom, right] = this.pointAt(this.height, this.width).map(Math.ceil);
    return { top, left, bottom: Math.min(bottom, this.rows), right: Math.min(right, this.cols) };
  }
}
