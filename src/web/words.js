// The words of the language that is being drawn.

import { en } from "./text/en.js";
import { ko } from "./text/ko.js";

/** @type {"en" | "ko"} */
export let language = "en";
export let text = en;

export const browserLanguage = () =>
  navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "ko" || tag === "en") ?? "en";

/**
 * Also words each element that names its text in a `data-` attribute.
 * @param {"en" | "ko"} wanted
 */
export function speak(wanted) {
  [language, text] = [wanted, wanted === "ko" ? ko : en];
  document.documentElement.lang = language;
  const attributes = { text: ["textContent"], label: ["ariaLabel", "title"], placeholder: ["placeholder"] };
  for (const [kind, properties] of Object.entries(attributes)) {
    for (const element of document.querySelectorAll(`[data-${kind}]`)) {
      const value = Reflect.get(text, element.getAttribute(`data-${kind}`) ?? "");
      const wanted = properties.filter((name) => name !== "title" || element instanceof HTMLButtonElement);
      for (const name of wanted) Reflect.set(element, name, value);
    }
  }
}
