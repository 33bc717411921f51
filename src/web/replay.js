// The stage: which step is shown, and the controls that step, scrub and play.

import { Board } from "./board/board.js";
import { find, make, part } from "./dom.js";
import { text } from "./settings.js";

/** @import { Cells, Game, Pos, View } from "./types.js" */
/** @typedef {{round: number, phase: string, cells: Pos[], expected: Cells | null, actual: Cells | null}} Difference */

/** Milliseconds that a step lasts at normal speed; its animation takes the first part. */
const STEP_TIME = 1100;
const ANIMATED_SHARE = 0.6;

export class Replay {
  board = new Board(find("board", HTMLCanvasElement));
  logged = new Board(find("actual-board", HTMLCanvasElement));
  scrub = find("scrub", HTMLInputElement);
  /** @type {{game: Game<any>, view: View<any>} | null} */
  loaded = null;
  index = 0;
  last = 0;
  timer = 0;

  /** @param {{onStep: () => void, onEdit: (cell: Pos, change: number) => void}} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    part("previous").onclick = () => this.seek(this.index - 1);
    part("next").onclick = () => this.seek(this.index + 1);
    part("play").onclick = () => this.togglePlay();
    part("zoom-in").onclick = () => this.board.zoomBy(2);
    part("zoom-out").onclick = () => this.board.zoomBy(0.5);
    part("zoom-fit").onclick = () => this.board.zoomBy(0);
    document.addEventListener("keydown", (event) => this.key(event));
    this.board.onCursor = ([row, col]) => {
      part("announcer").textContent = `[${row}, ${col}]: ${this.board.frame?.tile(row, col)?.label ?? "–"}`;
    };
    for (const [leader, follower] of [
      [this.board, this.logged],
      [this.logged, this.board],
    ]) {
      leader.onMove = () => {
        follower.camera.look(leader.camera.zoom, leader.camera.y, leader.camera.x);
        follower.redraw();
      };
    }
  }

  get stepTime() {
    return STEP_TIME / Number(find("speed", HTMLSelectElement).value);
  }

  /**
   * @param {Game<any>} game
   * @param {View<any>} view
   * @param {number} index
   */
  load(game, view, index) {
    this.loaded = { game, view };
    this.last = view.stepCount(game) - 1;
    this.scrub.max = String(this.last);
    this.index = -Infinity;
    this.seek(index);
  }

  /** @param {number} index */
  seek(index) {
    this.setPlaying(false);
    this.show(index);
  }

  /** @param {number} wanted */
  show(wanted) {
    if (!this.loaded) return;
    const index = Math.max(0, Math.min(wanted, this.last));
    const step = this.loaded.view.step(this.loaded.game, index);
    this.board.onEdit = step.editable ? this.listeners.onEdit : null;
    this.board.show(step.frame, index === this.index + 1 ? this.stepTime * ANIMATED_SHARE : 0);
    this.index = index;

    part("actual").hidden = part("expected-caption").hidden = true;
    part("step-title").textContent = this.scrub.ariaValueText = step.title;
    part("running-score").textContent = String(step.score);
    part("final-score").textContent = String(this.loaded.game.score);
    part("board-hint").textContent = step.editable ? text.editHint : text.replayHint;
    part("explanation").replaceChildren(...step.explain(this.board));
    if (!this.timer) part("announcer").textContent = `${step.title}. ${text.score} ${step.score}`;
    this.scrub.value = String(index);
    this.showPhases(step.phases);
    this.listeners.onStep();
  }

  /**
   * The buttons are reused, so that one which has the focus keeps it.
   * @param {{label: string, index: number}[]} phases
   */
  showPhases(phases) {
    const list = part("phases");
    list.hidden = phases.length === 0;
    if (list.children.length !== phases.length)
      list.replaceChildren(...phases.map(() => make("li", {}, make("button", {}))));
    list.querySelectorAll("button").forEach((button, place) => {
      const { label, index } = phases[place];
      Object.assign(button, { textContent: label, ariaCurrent: index === this.index ? "step" : null });
      button.onclick = () => this.seek(index);
    });
  }

  /** @param {Difference} difference */
  showDifference({ round, phase, cells, expected, actual }) {
    if (!this.loaded) return;
    const { view } = this.loaded;
    this.index = -Infinity;
    this.seek(view.stepOf(round, phase));
    if (!actual) return;
    part("actual").hidden = part("expected-caption").hidden = false;
    part("board-hint").textContent = expected ? text.differenceHint : text.logRunsOn;
    this.board.onEdit = null;
    if (expected) this.board.show({ ...view.plainFrame(expected), crossed: cells });
    this.logged.show({ ...view.plainFrame(actual), crossed: cells });
  }

  togglePlay() {
    if (this.timer) return this.setPlaying(false);
    const advance = () => {
      this.show(this.index < this.last ? this.index + 1 : 0);
      this.setPlaying(this.index < this.last, advance);
    };
    advance();
  }

  /**
   * @param {boolean} playing
   * @param {() => void} [advance]
   */
  setPlaying(playing, advance) {
    clearTimeout(this.timer);
    this.timer = playing && advance ? setTimeout(advance, this.stepTime) : 0;
    const button = part("play");
    button.toggleAttribute("data-playing", playing);
    button.ariaLabel = button.title = playing ? text.pause : text.play;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { target, key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element))
      return;
    if (target.closest("input:not([type=range]), textarea, select, dialog")) return;
    const index = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: this.last }[key];
    if (index !== undefined) this.seek(index);
    else if (key === " " && !target.closest("button, summary, a")) this.togglePlay();
    else return;
    event.preventDefault();
  }
}
