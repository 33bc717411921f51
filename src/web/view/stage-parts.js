// Builds the elements of the stage, which the page and the embedded replay share.

import { make, worded } from "../dom.js";
import { text } from "../words.js";
import { icon, iconButton } from "./icons.js";

/** @import { Board } from "../board/board.js" */

const SPEEDS = [0.5, 1, 2, 4, 16];

/**
 * The buttons that zoom a board out, in, and to fit. Their words are those of the current language.
 * @param {Board} board
 */
export function zoomButtons(board) {
  /** @type {(content: string, label: "zoomOut" | "zoomIn" | "fit", factor: number) => HTMLButtonElement} */
  const zoomButton = (content, label, factor) => {
    const properties = { className: "quiet icon", ariaLabel: text[label], onclick: () => board.zoomBy(factor) };
    return worded(make("button", properties, content), "label", label);
  };
  return [zoomButton("−", "zoomOut", 0.5), zoomButton("+", "zoomIn", 2), zoomButton("⤢", "fit", 0)];
}

/** @param {HTMLElement} root */
export function stageParts(root) {
  /** @type {(id: string, className: string, content: Node | string) => HTMLButtonElement} */
  const button = (id, className, content) => make("button", { id, className }, content);
  const scrub = make("input", { id: "scrub", type: "range", min: "0", max: "0" });
  const speed = make("select", { id: "speed" }, ...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
  const parts = {
    title: make("h2", { id: "step-title" }),
    running: make("span", { id: "running-score" }),
    final: make("strong", { id: "final-score" }),
    canvas: worded(make("canvas", { id: "board", tabIndex: 0, role: "application" }), "label", "board"),
    hint: make("p", { id: "board-hint", className: "hint" }),
    edit: worded(button("edit", "quiet", ""), "text", "edit"),
    bar: make("div", { className: "board-bar" }),
    phases: worded(make("ol", { id: "phases", className: "tabs" }), "label", "phases"),
    previous: iconButton("previous", "previous"),
    play: button("play", "primary icon", icon("playAndPause")),
    next: iconButton("next", "next"),
    scrub: worded(scrub, "label", "step"),
    speed: worded(speed, "label", "speed"),
    player: make("div", { className: "player" }),
    explanation: make("div", { id: "explanation" }),
    announcer: make("p", { className: "unseen", role: "status" }),
  };
  const word = (/** @type {"soFar" | "answer"} */ name) => worded(make("span", {}), "text", name);
  parts.canvas.setAttribute("aria-describedby", parts.hint.id);
  parts.bar.append(parts.hint, parts.edit);
  parts.player.append(parts.previous, parts.play, parts.next, parts.scrub, parts.speed);
  root.append(
    make(
      "div",
      { className: "stage-grid" },
      make(
        "div",
        { className: "stage-head" },
        make("div", {}, parts.title, make("p", { className: "hint" }, word("soFar"), " ", parts.running)),
        make("p", { className: "score" }, word("answer"), " ", parts.final),
      ),
      parts.canvas,
      parts.bar,
      make("div", { className: "controls" }, parts.player, parts.phases),
      parts.explanation,
    ),
    parts.announcer,
  );
  return parts;
}
