// A canvas that shows frames: animated, zoomable, and on request editable by pointer and keyboard.

import { Camera } from "./camera.js";
import { Painter } from "./painter.js";

/** @import { Frame, Pos } from "../types.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** A pointer that moves further than this is dragging, not clicking. */
const CLICK_SLACK = 6;
/** Pixels per cell below which a click would hit a cell by chance, so it zooms in instead. */
const CLICKABLE = 16;
/** Pixels per cell at which a cell that is pointed out can be read. */
const CLOSE_UP = 24;
/** @type {Record<string, Pos>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  camera = new Camera();
  /** @type {Frame | null} */
  frame = null;
  /** @type {Pos | null} */
  cursor = null;
  /** @type {((cell: Pos, change: number) => void) | null} Set while cells can be edited. */
  onEdit = null;
  /** @type {(cell: Pos) => void} */
  onCursor = () => {};
  /** @type {() => void} */
  onMove = () => {};
  animation = { start: 0, duration: 0 };
  scheduled = false;
  /** @type {Pos | null} A cell to bring into view, once the canvas has a size. */
  awaited = null;
  /** Whether the last click zoomed, so that the second of a double click does not edit. */
  hasClickZoomed = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.painter = new Painter(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), this.camera);
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.followPointers();
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.key(event));
    canvas.addEventListener("blur", () => {
      this.cursor = null;
      this.redraw();
    });
  }

  /**
   * @param {Frame} frame
   * @param {number} duration Of its animation, in milliseconds.
   */
  show(frame, duration = 0) {
    const { camera } = this;
    if (frame.rows !== camera.rows || frame.cols !== camera.cols) {
      Object.assign(camera, { rows: frame.rows, cols: frame.cols }).look(1, 0, 0);
      this.cursor = null;
    }
    this.frame = frame;
    // The style sheet keeps a small board from filling the pane.
    this.canvas.style.setProperty("--rows", String(frame.rows));
    const moves = (frame.motion || frame.vanishing) && !reducedMotion.matches;
    this.animation = { start: performance.now(), duration: moves ? duration : 0 };
    this.redraw();
  }

  /** Leaves the canvas blank. */
  clear() {
    this.frame = null;
    this.canvas.width += 0;
  }

  /** @param {number} factor 0 fits the whole board. */
  zoomBy(factor) {
    this.camera.zoomAbout(factor);
    this.moved();
  }

  /** @param {Pos} cell */
  jumpTo([row, col]) {
    this.camera.look(Math.max(this.camera.zoom, 36 / this.camera.fittedCell), row + 0.5, col + 0.5);
    this.moved();
  }

  /** @param {Pos} cell */
  bringIntoView(cell) {
    const { camera } = this;
    this.awaited = camera.width > 1 ? null : cell;
    if (this.awaited) return;
    camera.look(
      Math.max(camera.zoom, camera.cell < CLICKABLE ? CLOSE_UP / camera.fittedCell : 1),
      cell[0] + 0.5,
      cell[1] + 0.5,
    );
    this.redraw();
  }

  /** @param {Board} leader */
  follow({ camera: { zoom, y, x } }) {
    this.camera.look(zoom, y, x);
    this.redraw();
  }

  moved() {
    this.redraw();
    this.onMove();
  }

  resize() {
    const { canvas, camera } = this;
    if (canvas.clientWidth === 0) return;
    Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight }).look(
      camera.zoom,
      camera.y,
      camera.x,
    );
    canvas.width = camera.width * devicePixelRatio;
    canvas.height = camera.height * devicePixelRatio;
    if (this.awaited) this.bringIntoView(this.awaited);
    this.redraw();
  }

  redraw() {
    if (this.scheduled) return;
    this.scheduled = true;
    requestAnimationFrame(() => {
      this.scheduled = false;
      if (!this.frame) return;
      const { start, duration } = this.animation;
      const done = duration ? Math.min(1, (performance.now() - start) / duration) : 1;
      this.painter.paint(this.frame, done < 1 ? (1 + Math.cos(done * Math.PI)) / 2 : 0, this.cursor);
      this.canvas.classList.toggle("zoomed", this.camera.zoom > 1);
      this.canvas.ariaBusy = String(done < 1);
      if (done < 1) this.redraw();
    });
  }

  /** One pointer clicks or pans, and two pinch. */
  followPointers() {
    const { canvas, camera } = this;
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    let travelled = 0;
    const distance = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
      Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

    canvas.onpointerdown = (event) => {
      travelled = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, event);
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      const before = pointers.get(event.pointerId);
      if (!before) return;
      pointers.set(event.pointerId, event);
      travelled += distance(event, before);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      if (other) {
        camera.zoomAbout(distance(event, other) / (distance(before, other) || 1), other.offsetY, other.offsetX);
      } else {
        const [down, across] = [event.clientY - before.clientY, event.clientX - before.clientX];
        camera.look(camera.zoom, camera.y - down / camera.cell, camera.x - across / camera.cell);
      }
      this.moved();
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
    canvas.onclick = (event) => travelled <= CLICK_SLACK && this.click(event);
  }

  /** @param {MouseEvent} event */
  click({ offsetY, offsetX, shiftKey, detail }) {
    const { camera } = this;
    const [row, col] = camera.pointAt(offsetY, offsetX).map(Math.floor);
    if (row < 0 || col < 0 || row >= camera.rows || col >= camera.cols) return;
    if (detail > 1 && this.hasClickZoomed) return;
    this.hasClickZoomed = camera.cell < CLICKABLE || (detail > 1 && !this.onEdit);
    if (this.hasClickZoomed) this.jumpTo([row, col]);
    else this.onEdit?.([row, col], shiftKey ? -1 : 1);
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    // Over a board that is readable as a whole, the wheel still scrolls the page.
    if (!event.ctrlKey && this.camera.zoom === 1 && this.camera.cell >= CLICKABLE / 2) return;
    event.preventDefault();
    this.camera.zoomAbout(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), event.offsetY, event.offsetX);
    this.moved();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { camera, cursor } = this;
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (["+", "=", "-"].includes(event.key)) {
      this.zoomBy(event.key === "-" ? 0.5 : 2);
    } else if (arrow && (this.onEdit || event.shiftKey)) {
      const [row, col] = cursor ? [cursor[0] + arrow[0], cursor[1] + arrow[1]] : [camera.y, camera.x].map(Math.floor);
      this.cursor = [Math.max(0, Math.min(row, camera.rows - 1)), Math.max(0, Math.min(col, camera.cols - 1))];
      camera.look(camera.zoom, this.cursor[0] + 0.5, this.cursor[1] + 0.5);
      this.onCursor(this.cursor);
      this.moved();
    } else if (event.key === "Enter" && cursor) {
      this.onEdit?.(cursor, event.shiftKey ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }
}
