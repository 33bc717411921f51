// The page's words, in the language that is being shown.

import { en } from "./text/en.js";
import { ko } from "./text/ko.js";

export const TEXTS = { en, ko };

/** @type {"en" | "ko"} */
export let language = "en";
export let text = en;

export const browserLanguage = () =>
  navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "ko" || tag === "en") ?? "en";

/**
 * Changes the language. An element can name its words in `data-text`, `data-label` or `data-placeholder`, and gets them
 * here.
 * @param {"en" | "ko"} wanted
 */
export function speak(wanted) {
  language = wanted;
  text = TEXTS[wanted];
  document.documentElement.lang = language;
  forEachWorded("text", (element, words) => (element.textContent = words));
  forEachWorded("placeholder", (element, words) => element.setAttribute("placeholder", words));
  forEachWorded("label", (element, words) => {
    element.ariaLabel = words;
    if (element instanceof HTMLButtonElement) element.title = words;
  });
}

/**
 * @param {string} kind
 * @param {(element: Element, words: string) => void} setWords
 */
function forEachWorded(kind, setWords) {
  for (const element of document.querySelectorAll(`[data-${kind}]`)) {
    setWords(element, Reflect.get(text, element.getAttribute(`data-${kind}`) ?? ""));
  }
}
