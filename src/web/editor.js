// The input box: typing, pasting and dropping, with line numbers that can mark an error.

import { find, make, part } from "./dom.js";
import { text } from "./settings.js";

/** More characters than this make a text area crawl, so they are kept out of it. */
const SHOWN = 100_000;
const NUMBERED_LINES = 2000;
const TYPING_PAUSE = 350;

export class Editor {
  area = find("input", HTMLTextAreaElement);
  pause = 0;

  /** @param {{onText: (text: string) => void, onFile: (file: File) => void}} listeners */
  constructor({ onText, onFile }) {
    const { area } = this;
    area.oninput = () => {
      this.markLine(undefined);
      clearTimeout(this.pause);
      this.pause = setTimeout(() => onText(area.value), TYPING_PAUSE);
    };
    area.onscroll = () => (part("gutter").scrollTop = area.scrollTop);
    area.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (pasted.length <= SHOWN) return;
      event.preventDefault();
      this.show(pasted);
      onText(pasted);
    };

    const picker = find("file", HTMLInputElement);
    part("open").onclick = () => picker.click();
    picker.onchange = () => {
      if (picker.files?.[0]) onFile(picker.files[0]);
      picker.value = "";
    };
    document.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      part("input-card").classList.add("dropping");
    };
    document.ondragleave = () => part("input-card").classList.remove("dropping");
    document.ondrop = (event) => {
      part("input-card").classList.remove("dropping");
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      onFile(file);
    };
  }

  /** @param {string} input */
  show(input) {
    clearTimeout(this.pause);
    this.area.value = input.length > SHOWN ? "" : input;
    this.area.dataset.placeholder = input.length > SHOWN ? "tooLarge" : "inputHint";
    this.area.placeholder = input.length > SHOWN ? text.tooLarge : text.inputHint;
    this.markLine(undefined);
  }

  /** @param {number | undefined} faulty From 1. */
  markLine(faulty) {
    const lines = Math.min(this.area.value.split("\n").length, NUMBERED_LINES);
    // A spare line, as the area's scroll bar lets it scroll a little further than the text.
    const numbers = Array.from({ length: lines + 1 }, (_, index) =>
      make("div", { className: index + 1 === faulty ? "faulty" : "" }, index < lines ? String(index + 1) : "\u00a0"),
    );
    part("gutter").replaceChildren(...numbers);
    this.area.ariaInvalid = String(faulty !== undefined);
    // An empty area may wrap, so that its placeholder does.
    this.area.wrap = this.area.value ? "off" : "soft";
    if (faulty && document.activeElement !== this.area) this.area.scrollTop = (faulty - 3) * numbers[0].offsetHeight;
    part("gutter").scrollTop = this.area.scrollTop;
  }
}
