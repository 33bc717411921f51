// The language, the theme, the puzzles, and what concerns the whole page.

import { find, make, part, whenChanged } from "../dom.js";
import { writeSetting } from "../effects/storage.js";
import { NAMES, resultOf } from "../state/results.js";
import { actions } from "../state/state.js";
import { speak, text } from "../words.js";

/** @import { State } from "../state/state.js" */

/** @type {import("../types.js").PageView} It is drawn first, as it sets the language for the others. */
export function headerView(dispatch) {
  /** @type {(name: "language" | "theme", next: (state: State) => string) => () => void} */
  const switcher = (name, next) => () =>
    dispatch((state) =>
      actions.set({ [name]: next(state), isUnsaved: !writeSetting(name, next(state)) || state.isUnsaved })(state),
    );
  part("language").onclick = switcher("language", ({ language }) => (language === "ko" ? "en" : "ko"));
  part("theme").onclick = switcher("theme", ({ theme }) => (theme === "dark" ? "light" : "dark"));
  part("retry").onclick = () => dispatch(actions.retry());
  for (const button of part("jumps").querySelectorAll("button"))
    button.onclick = () => part(button.value).scrollIntoView();

  const [onLanguage, onCatalog] = [whenChanged(), whenChanged()];
  return (state) => {
    onLanguage([state.language], () => speak(state.language));
    document.documentElement.dataset.theme = state.theme;
    const catalog = resultOf(state, "catalog")?.value ?? [];
    onCatalog([catalog], () => {
      const tab = (/** @type {{id: string, title: string}} */ { id, title }) =>
        make("button", { value: id, onclick: () => dispatch(actions.switchTo(id)) }, title, make("small", {}, id));
      part("puzzles").replaceChildren(...catalog.map(tab));
    });
    for (const tab of part("puzzles").querySelectorAll("button"))
      tab.ariaCurrent = tab.value === state.puzzle ? "page" : null;

    const results = NAMES.map((name) => resultOf(state, name));
    const outage = results.find((result) => result?.outage)?.outage;
    find("busy", HTMLProgressElement).hidden = !results.some((result) => result?.isPending);
    part("trouble").hidden = !outage;
    part("trouble-text").textContent = outage ? text.outages[outage] : "";
    part("unsaved").hidden = !state.isUnsaved;
  };
}
