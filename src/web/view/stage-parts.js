// The stage's elements, which the page and the embedded replay share.

import { make, worded } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
const SPEEDS = [0.5, 1, 2, 4, 16];

/** @param {string[]} paths */
function icon(...paths) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.ariaHidden = "true";
  for (const path of paths) svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", path);
  return svg;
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
    zoomOut: worded(button("zoom-out", "quiet icon", "−"), "label", "zoomOut"),
    zoomIn: worded(button("zoom-in", "quiet icon", "+"), "label", "zoomIn"),
    fit: worded(button("zoom-fit", "quiet", ""), "text", "fit"),
    phases: worded(make("ol", { id: "phases", className: "tabs" }), "label", "phases"),
    previous: worded(button("previous", "icon", icon("M5 4h2v12H5zM16 4v12l-8-6z")), "label", "previous"),
    play: button("play", "primary icon", icon("M6 3.5v13l11-6.5z", "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z")),
    next: worded(button("next", "icon", icon("M13 4h2v12h-2zM4 4v12l8-6z")), "label", "next"),
    scrub: worded(scrub, "label", "step"),
    speed: worded(speed, "label", "speed"),
    player: make("div", { className: "player" }),
    explanation: make("div", { id: "explanation" }),
    announcer: make("p", { className: "unseen", role: "status" }),
  };
  const word = (/** @type {"soFar" | "answer"} */ name) => worded(make("span", {}), "text", name);
  parts.canvas.setAttribute("aria-describedby", parts.hint.id);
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
      make("div", { className: "board-bar" }, parts.hint, parts.edit, parts.zoomOut, parts.zoomIn, parts.fit),
      make("div", { className: "controls" }, parts.player, parts.phases),
      parts.explanation,
    ),
    parts.announcer,
  );
  return parts;
}
