// The *stage* shows one step of a replay: its board, its explanation, and the controls that step, scrub and play.

import { Board } from "../board/board.js";
import { make, reveal, whenChanged } from "../dom.js";
import { text } from "../words.js";
import { stageParts, zoomButtons } from "./stage-parts.js";

/** @import { Player } from "../state/player.js" */
/** @import { Game, Pos, Step, View } from "../types.js" */
/** @typedef {{game: Game<any>, view: View<any>}} Shown */

/** Milliseconds that a step lasts at normal speed; its animation takes the first part. */
const STEP_TIME = 1100;
const ANIMATED_SHARE = 0.6;

export class Stage {
  /** @type {{game: Game<any>, index: number, step: Step} | null} */
  current = null;
  last = 0;
  timer = 0;
  isPlaying = false;
  onStep = whenChanged();
  onItem = whenChanged();
  onPace = whenChanged();

  /**
   * @param {HTMLElement} root
   * @param {(change: Partial<Player>) => void} change
   * @param {(cell: Pos, change: number) => void} [onEdit] Without it, cells cannot be edited.
   */
  constructor(root, change, onEdit) {
    const parts = (this.parts = stageParts(root));
    const board = (this.board = new Board(parts.canvas));
    this.root = root;
    this.change = change;
    this.onEdit = onEdit;
    parts.edit.hidden = !onEdit;
    parts.edit.onclick = () =>
      change({ isEditing: parts.edit.ariaPressed !== "true", step: 0, isPlaying: false, item: null });
    parts.scrub.oninput = () => this.seek(parts.scrub.valueAsNumber);
    parts.previous.onclick = () => this.seek(this.index - 1);
    parts.next.onclick = () => this.seek(this.index + 1);
    parts.play.onclick = () => this.togglePlay();
    parts.speed.onchange = () => change({ speed: Number(parts.speed.value) });
    const zoomIds = ["zoom-out", "zoom-in", "zoom-fit"];
    parts.bar.append(...zoomButtons(board).map((button, index) => Object.assign(button, { id: zoomIds[index] })));
    board.onCursor = ([row, col]) =>
      (parts.announcer.textContent = `[${row}, ${col}]: ${board.frame?.tile(row, col)?.label ?? "–"}`);
    this.followKeys();
  }

  get index() {
    return this.current?.index ?? 0;
  }

  /** @param {number} step */
  seek(step, isPlaying = false) {
    if (this.current)
      this.change({ step: Math.max(0, Math.min(step, this.last)), isPlaying, item: null, isEditing: false });
  }

  togglePlay() {
    const next = this.index < this.last ? this.index + 1 : 0;
    if (this.isPlaying) this.change({ isPlaying: false });
    else this.seek(next, next < this.last);
  }

  /**
   * @param {Shown | null} shown Without one, the last board stays, faded, and nothing is said of it.
   * @param {Player} player
   */
  show(shown, player) {
    const { parts, board } = this;
    const theme = document.documentElement.dataset.theme;
    this.last = shown ? shown.view.stepCount(shown.game) - 1 : 0;
    const index = Math.min(player.step, this.last);
    this.onStep([shown?.game, index, text, theme], () =>
      shown ? this.showStep(shown, index, player) : this.showNothing(),
    );
    this.onItem([this.current, player.item], () => this.showItem(player.item));

    const isEditing = player.isEditing && index === 0;
    board.onEdit = (isEditing && this.onEdit) || null;
    parts.edit.ariaPressed = String(isEditing);
    parts.canvas.classList.toggle("editable", isEditing);
    parts.hint.textContent = isEditing
      ? text.editHint
      : matchMedia("(pointer: coarse)").matches
        ? text.touchHint
        : text.replayHint;

    this.isPlaying = player.isPlaying && index < this.last;
    parts.speed.value = String(player.speed);
    parts.play.toggleAttribute("data-playing", this.isPlaying);
    parts.play.ariaLabel = parts.play.title = this.isPlaying ? text.pause : text.play;
    this.onPace([this.isPlaying, index, player.speed], () => {
      clearTimeout(this.timer);
      if (this.isPlaying)
        this.timer = setTimeout(() => this.seek(index + 1, index + 1 < this.last), STEP_TIME / player.speed);
    });
  }

  /** Takes away the faded board, which would belong to another puzzle. */
  clear() {
    this.board.clear();
  }

  showNothing() {
    const { parts } = this;
    this.current = null;
    this.root.classList.add("stale");
    parts.title.textContent = text.noReplay;
    parts.final.textContent = parts.running.textContent = "–";
    parts.explanation.replaceChildren();
    parts.player.inert = parts.phases.inert = true;
  }

  /**
   * @param {Shown} shown
   * @param {number} index
   * @param {Player} player
   */
  showStep({ game, view }, index, { speed, isPlaying }) {
    const { parts, board } = this;
    const step = view.step(game, index);
    const isNext = this.current?.game === game && index === this.index + 1;
    this.current = { game, index, step };
    board.show(step.frame, isNext ? (STEP_TIME / speed) * ANIMATED_SHARE : 0);
    this.root.classList.remove("stale");
    parts.player.inert = parts.phases.inert = false;
    parts.title.textContent = parts.scrub.ariaValueText = step.title;
    parts.running.textContent = String(step.score);
    parts.final.textContent = String(game.score);
    Object.assign(parts.scrub, { max: String(this.last), value: String(index) });
    const pick = (/** @type {number | null} */ item) => this.change({ item, isPlaying: false });
    parts.explanation.replaceChildren(...step.explain({ jumpTo: (cell) => board.jumpTo(cell), pick }));
    if (!isPlaying) parts.announcer.textContent = `${step.title}. ${text.soFar} ${step.score}`;

    // The buttons are reused, so that one which has the focus keeps it.
    parts.phases.hidden = step.phases.length === 0;
    if (parts.phases.children.length !== step.phases.length) {
      parts.phases.replaceChildren(...step.phases.map(() => make("li", {}, make("button", {}))));
    }
    parts.phases.querySelectorAll("button").forEach((button, place) => {
      const phase = step.phases[place];
      Object.assign(button, { textContent: phase.label, ariaCurrent: phase.index === index ? "step" : null });
      button.onclick = () => this.seek(phase.index);
    });
  }

  /** @param {number | null} item */
  showItem(item) {
    const { current, board, parts } = this;
    if (!current?.step.item) return;
    const picked = item === null ? null : current.step.item(item);
    parts.explanation.querySelectorAll("tbody tr").forEach((row, index) => row.classList.toggle("lit", index === item));
    if (picked) {
      board.bringIntoView(picked.at);
      // If the screen is too low for both, the row wins, since she may go on to the next.
      for (const part of [parts.canvas, ...parts.explanation.querySelectorAll("tr.lit")]) reveal(part);
    }
    if (picked || board.frame !== current.step.frame) board.show(picked?.frame ?? current.step.frame);
  }

  /** The keys work while the focus is in the stage or nowhere, unless the focused element has a use for them. */
  followKeys() {
    document.addEventListener("keydown", (event) => {
      const { target, key } = event;
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!this.current || this.root.hidden || !(target instanceof Element)) return;
      if (!(this.root.contains(target) || target === document.body) || target.closest("select, .scroller")) return;
      const step = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: this.last }[key];
      if (step !== undefined) this.seek(step);
      else if (key === " " && !target.closest("button")) this.togglePlay();
      else return;
      event.preventDefault();
    });
  }
}
