// Helpers that build and find elements. A string only ever becomes a text node, so no text can turn into markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is missing`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {...(Node | string)} children */
export const paragraph = (...children) => make("p", {}, ...children);

/** @param {string} text */
export const hint = (text) => make("p", { className: "hint" }, text);

/**
 * Shows a text with its line breaks. It can take the focus, so that the keyboard can scroll it.
 * @param {string} text
 */
export const block = (text) => make("pre", { className: "code", tabIndex: 0 }, text);

/** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
export const button = (text, onclick) => make("button", { type: "button", onclick }, text);

/**
 * @param {"good" | "error" | "plain"} tone
 * @param {...(Node | string)} children
 */
export const notice = (tone, ...children) => make("div", { className: `notice ${tone}` }, ...children);

/**
 * @param {(Node | string)[]} headings
 * @param {HTMLTableRowElement[]} rows
 */
export function table(headings, rows) {
  const cells = headings.map((heading) => (heading ? make("th", { scope: "col" }, heading) : make("td", {})));
  return make("table", {}, make("thead", {}, make("tr", {}, ...cells)), make("tbody", {}, ...rows));
}

/** @param {...(Node | string)} cells */
export const tableRow = (...cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));

/**
 * @param {string} id A form.
 * @param {() => void} action
 */
export function onSubmit(id, action) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Names the text that `speak` gives an element.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {"text" | "label"} kind
 * @param {string} name
 */
export function worded(element, kind, name) {
  element.dataset[kind] = name;
  return element;
}

/** @param {Element} element */
export const reveal = (element) => element.scrollIntoView({ block: "nearest" });

/** Makes a function that calls `draw` only if one of the `sources` is not the same thing as last time. */
export function whenChanged() {
  /** @type {unknown[] | null} */
  let drawn = null;
  return (/** @type {unknown[]} */ sources, /** @type {() => void} */ draw) => {
    if (drawn && sources.every((source, index) => source === drawn?.[index])) return;
    drawn = sources;
    draw();
  };
}
