// Draws one frame. Close up it draws the visible tiles, and from afar a bitmap with one pixel for each cell.

import { LIT_SIDE, RAINBOW, TILE_TEXT, themeColors } from "./palette.js";

/** @import { Frame, Pos, Tile } from "../types.js" */
/** @import { Camera } from "./camera.js" */

/** More visible tiles than this take too long to draw one by one. */
const MAX_TILES = 64 * 64;
/** The pixels per cell that a label needs. */
const READABLE = 14;
const FADED = 0.4;

export class Painter {
  colors = themeColors();
  theme = document.documentElement.dataset.theme;
  /** @type {{frame: Frame, image: OffscreenCanvas} | null} */
  bitmap = null;
  /** Pixels per cell in the frame being drawn. */
  size = 1;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  constructor(pen, camera) {
    this.pen = pen;
    this.camera = camera;
  }

  /**
   * @param {Frame} frame
   * @param {number} remaining How much of the animation is still to come, from 1 to 0.
   * @param {Pos | null} cursor
   */
  paint(frame, remaining, cursor) {
    const { pen, camera } = this;
    const size = (this.size = camera.cell);
    if (frame.turns && frame.rows * frame.cols > MAX_TILES) remaining = 0;
    const { theme } = document.documentElement.dataset;
    if (theme !== this.theme) Object.assign(this, { theme, colors: themeColors(), bitmap: null });
    // This resets the canvas as `pen.reset()` would, which Safari has only from 17.2.
    pen.canvas.width += 0;
    pen.scale(pen.canvas.width / camera.width, pen.canvas.height / camera.height);
    pen.translate(camera.width / 2, camera.height / 2);
    if (frame.turns) {
      // Steps back just enough for the swinging corners to stay in view.
      const angle = (remaining * Math.PI) / 2;
      const shrink = 1 / (Math.cos(angle) + Math.sin(angle));
      pen.scale(shrink, shrink);
    }
    pen.translate(-camera.x * size, -camera.y * size);

    const { top, left, bottom, right } = camera.visible;
    if ((bottom - top) * (right - left) > MAX_TILES) {
      pen.imageSmoothingEnabled = size < 1;
      pen.drawImage(this.overview(frame), 0, 0, frame.cols * size, frame.rows * size);
    } else {
      this.tiles(frame, remaining);
      if (remaining === 0) this.borders(frame);
    }
    if (remaining === 0) this.marks(frame, cursor);
  }

  /** @param {(row: number, col: number) => void} visit */
  eachVisible(visit, { top, left, bottom, right } = this.camera.visible) {
    for (let row = top; row < bottom; row++) for (let col = left; col < right; col++) visit(row, col);
  }

  /** @param {Frame} frame */
  overview(frame) {
    if (this.bitmap?.frame === frame) return this.bitmap.image;
    const pixels = new ImageData(frame.cols, frame.rows);
    const words = new DataView(pixels.data.buffer);
    /** @type {Record<string, number>} */
    const known = {};
    const rgb = (/** @type {string} */ color) => (known[color] ??= parseInt(color.slice(1), 16) << 8);
    known.black = rgb(this.colors.black);
    known.rainbow = rgb("#ffffff");
    for (let row = 0, offset = 0; row < frame.rows; row++) {
      for (let col = 0; col < frame.cols; col++, offset += 4) {
        const tile = frame.tile(row, col);
        words.setUint32(offset, rgb(tile?.fill ?? this.colors.well) | (tile?.faded ? 255 * FADED : 255));
      }
    }
    const image = new OffscreenCanvas(frame.cols, frame.rows);
    image.getContext("2d")?.putImageData(pixels, 0, 0);
    this.bitmap = { frame, image };
    return image;
  }

  /**
   * @param {Frame} frame
   * @param {number} remaining
   */
  tiles(frame, remaining) {
    const { pen, size } = this;
    const gap = frame.regions ? -0.25 : Math.max(0.5, size * 0.045);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.font = `600 ${size * 0.4}px system-ui, sans-serif`;
    if (!(frame.turns && remaining > 0)) {
      pen.fillStyle = this.colors.well;
      this.eachVisible((row, col) => {
        if (remaining > 0 || !frame.tile(row, col)) this.square(col * size, row * size, Math.max(0.5, size * 0.045));
      });
    }
    // Any tile can swing into view.
    const whole = { top: 0, left: 0, bottom: frame.rows, right: frame.cols };
    const swings = frame.turns && remaining > 0;
    this.eachVisible(
      (row, col) => {
        const vanishing = remaining > 0 ? frame.vanishing?.(row, col) : null;
        const tile = vanishing ?? frame.tile(row, col);
        if (!tile) return;
        const motion = remaining > 0 ? frame.motion?.(row, col) : undefined;
        let [y, x] = [row + 0.5, col + 0.5];
        let angle = 0;
        if (motion && "rise" in motion) {
          y -= motion.rise * remaining;
        } else if (motion) {
          angle = (motion.quarterTurns * remaining * Math.PI) / 2;
          const [down, across] = [y - motion.pivot[0], x - motion.pivot[1]];
          y = motion.pivot[0] + across * Math.sin(angle) + down * Math.cos(angle);
          x = motion.pivot[1] + across * Math.cos(angle) - down * Math.sin(angle);
        }
        pen.save();
        pen.translate(x * size, y * size);
        if (vanishing) pen.scale(remaining, remaining);
        // On a large board, text and round corners would cost the animation its frames.
        if (remaining > 0 && size < 2 * READABLE) this.tile({ ...tile, label: "" }, angle, 0.5);
        else if (remaining > 0) this.tile(tile, angle, Math.max(gap, size * 0.045));
        else this.tile(tile, angle, gap, frame.corner?.(row, col));
        pen.restore();
      },
      swings ? whole : undefined,
    );
  }

  /**
   * Draws about the origin. The text stays upright while the tile turns.
   * @param {Tile} tile
   * @param {number} angle
   * @param {number} gap
   * @param {string} [corner]
   */
  tile({ fill, label, faded }, angle, gap, corner) {
    const { pen, size } = this;
    pen.globalAlpha = faded ? FADED : 1;
    pen.fillStyle = fill === "black" ? this.colors.black : fill;
    if (fill === "rainbow") {
      const gradient = pen.createLinearGradient(-size / 2, -size / 2, size / 2, size / 2);
      RAINBOW.forEach((color, index) => gradient.addColorStop(0.1 + (0.8 * index) / (RAINBOW.length - 1), color));
      pen.fillStyle = gradient;
    }
    pen.rotate(angle);
    this.square(-size / 2, -size / 2, gap);
    pen.rotate(-angle);
    if (size < READABLE || !label) return;
    pen.globalAlpha = faded ? 0.75 : 1;
    pen.fillStyle = faded ? this.colors.ink : fill === "black" ? "#ffffff" : TILE_TEXT;
    if (label.length > 3) pen.font = `600 ${(size * 1.3) / label.length}px system-ui, sans-serif`;
    pen.fillText(label, 0, size * 0.03);
    if (corner && size >= 3 * READABLE) {
      pen.font = `600 ${Math.max(11, size * 0.16)}px system-ui, sans-serif`;
      pen.textAlign = "left";
      pen.fillText(corner, -size * 0.41, -size * 0.33);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} gap
   */
  square(x, y, gap) {
    const side = this.size - 2 * gap;
    if (gap <= 0.6) return this.pen.fillRect(x + gap, y + gap, side, side);
    this.pen.beginPath();
    this.pen.roundRect(x + gap, y + gap, side, side, side * 0.14);
    this.pen.fill();
  }

  /** @param {Frame} frame */
  borders({ regions, outlines = [], litSide }) {
    const width = Math.max(1.5, Math.min(4, this.size * 0.07));
    if (regions) this.sides(this.colors.card, width, 0, (a, b) => regions[a[0]]?.[a[1]] !== regions[b[0]]?.[b[1]]);
    for (const { holds, dashed } of outlines) {
      // A dashed outline runs just inside its cells, so that it shows where the two outlines meet.
      this.pen.setLineDash(dashed ? [width * 1.2, width * 2] : []);
      const inset = dashed ? width * 1.9 : 0;
      const color = dashed ? TILE_TEXT : this.colors.ink;
      this.sides(color, dashed ? width * 0.7 : width, inset, (a, b) => holds(...a) && !holds(...b));
    }
    this.pen.setLineDash([]);
    if (!litSide) return;
    this.sides("#ffffff", width * 3.4, 0, litSide);
    this.sides(LIT_SIDE, width * 2.2, 0, litSide);
  }

  /**
   * Strokes each side of a visible cell for which `wanted(cell, the cell beyond)` holds.
   * @param {string} color
   * @param {number} width
   * @param {number} inset
   * @param {(a: Pos, b: Pos) => boolean} wanted
   */
  sides(color, width, inset, wanted) {
    const { pen, size } = this;
    pen.beginPath();
    this.eachVisible((row, col) => {
      for (const [down, across] of [
        [-1, 0],
        [1, 0],
        [0, -1],
        [0, 1],
      ]) {
        if (!wanted([row, col], [row + down, col + across])) continue;
        const reach = size / 2 - inset;
        const [y, x] = [(row + 0.5) * size + down * reach, (col + 0.5) * size + across * reach];
        pen.moveTo(x - down * reach, y - across * reach);
        pen.lineTo(x + down * reach, y + across * reach);
      }
    });
    Object.assign(pen, { strokeStyle: color, lineWidth: width, lineCap: "round" }).stroke();
  }

  /**
   * @param {Frame} frame
   * @param {Pos | null} cursor
   */
  marks({ anchors = [], differing = [], target }, cursor) {
    const { pen, size, colors } = this;
    for (const { at, hollow } of anchors) {
      const [y, x, radius] = [(at[0] + 0.26) * size, (at[1] + 0.26) * size, Math.max(3.5, size * 0.11)];
      pen.beginPath();
      for (const [down, across] of [
        [-1, 0],
        [0, 1],
        [1, 0],
        [0, -1],
      ])
        pen.lineTo(x + across * radius, y + down * radius);
      pen.closePath();
      Object.assign(pen, { fillStyle: hollow ? "#ffffff" : TILE_TEXT, strokeStyle: TILE_TEXT, lineWidth: 1.5 });
      pen.fill();
      pen.stroke();
    }
    pen.beginPath();
    for (const [row, col] of differing.slice(0, 5000)) pen.rect(col * size + 2, row * size + 2, size - 4, size - 4);
    // Some tiles are red themselves, so the mark has a halo.
    this.strokeWithHalo(colors.bad, Math.min(3, size / 9));
    if (target) {
      pen.beginPath();
      const reach = Math.max(12, size / 2);
      pen.roundRect((target[1] + 0.5) * size - reach, (target[0] + 0.5) * size - reach, 2 * reach, 2 * reach, 6);
      this.strokeWithHalo(colors.accent);
    }
    if (cursor) {
      pen.beginPath();
      pen.rect(cursor[1] * size, cursor[0] * size, size, size);
      pen.setLineDash([6, 4]);
      this.strokeWithHalo(colors.ink);
    }
  }

  /**
   * @param {string} color
   * @param {number} width
   */
  strokeWithHalo(color, width = 3) {
    Object.assign(this.pen, { strokeStyle: this.colors.card, lineWidth: 2.5 * width, lineJoin: "round" }).stroke();
    Object.assign(this.pen, { strokeStyle: color, lineWidth: width }).stroke();
  }
}
