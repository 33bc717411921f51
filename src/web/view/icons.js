// The page's icons, and the buttons that show one.

import { make, worded } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** The paths of each icon, in a square of 20 by 20. */
const ICONS = {
  previous: ["M5 4h2v12H5zM16 4v12l-8-6z"],
  next: ["M13 4h2v12h-2zM4 4v12l8-6z"],
  playAndPause: ["M6 3.5v13l11-6.5z", "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z"],
  undo: ["M8 3v3.2h4a5.2 5.2 0 0 1 0 10.4H6v-1.7h6a3.5 3.5 0 0 0 0-7H8V11L2.5 7z"],
  redo: ["M12 3v3.2H8a5.2 5.2 0 0 0 0 10.4h6v-1.7H8a3.5 3.5 0 0 1 0-7h4V11l5.5-4z"],
  clear: ["M7.5 2.5h5V4H16v1.6H4V4h3.5zM5 7h1.6l.6 9h5.6l.6-9H15l-.7 10.5H5.7z"],
  openFile: ["M2 4h6l2 2h8v10.5H2zm1.6 3.6v7.3h12.8V7.6z"],
  download: ["M9.2 3h1.6v6h3L10 13.3 6.2 9h3zM3 12.5h1.6v2.9h10.8v-2.9H17V17H3z"],
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.ariaHidden = "true";
  for (const path of ICONS[name]) svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", path);
  return svg;
}

/**
 * @param {string} id
 * @param {keyof typeof ICONS} name
 * @param {string} label The name of the text that says what the button does.
 */
export const iconButton = (id, name, label = name) =>
  worded(make("button", { id, type: "button", className: "icon" }, icon(name)), "label", label);
