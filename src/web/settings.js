// The language and the theme: the browser's, until the visitor chooses.

import { en } from "./text/en.js";
import { ko } from "./text/ko.js";

/**
 * Storage can be switched off, and the page works without it.
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {string} [value] Stored if given.
 */
export function remember(store, key, value) {
  try {
    if (value !== undefined) window[store].setItem(`gridjudge.${key}`, value);
    return window[store].getItem(`gridjudge.${key}`);
  } catch {
    return null;
  }
}

const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "ko" || tag === "en");
export let language = (remember("localStorage", "language") ?? preferred) === "ko" ? "ko" : "en";
export let text = language === "ko" ? ko : en;

export function switchLanguage() {
  language = language === "ko" ? "en" : "ko";
  text = language === "ko" ? ko : en;
  remember("localStorage", "language", language);
  translatePage();
}

export function translatePage() {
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

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
let theme = remember("localStorage", "theme");

function applyTheme() {
  document.documentElement.dataset.theme = theme ?? (darkSystem.matches ? "dark" : "light");
  document.dispatchEvent(new Event("themechange"));
}

export function switchTheme() {
  theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  remember("localStorage", "theme", theme);
  applyTheme();
}

darkSystem.addEventListener("change", applyTheme);
applyTheme();
