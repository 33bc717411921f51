// The header, with the puzzles, the language and the theme, and the alerts that concern the whole page.

import { make, part, whenChanged } from "../dom.js";
import { writeSetting } from "../effects/storage.js";
import { switchTo } from "../state/navigation.js";
import { NAMES, outageOf, resultOf, retry } from "../state/results.js";
import { speak, text } from "../words.js";

/** @import { Action } from "../state/state.js" */

/**
 * Switches a setting between its two values, and stores it.
 * @type {(name: "language" | "theme", first: string, second: string) => Action}
 */
const toggle = (name, first, second) => (state) => {
  const value = state[name] === first ? second : first;
  return { ...state, [name]: value, isUnsaved: !writeSetting(name, value) || state.isUnsaved };
};

/** @type {import("../types.js").PageView} */
export function headerView(dispatch) {
  part("language").onclick = () => dispatch(toggle("language", "ko", "en"));
  part("theme").onclick = () => dispatch(toggle("theme", "dark", "light"));
  part("retry").onclick = () => dispatch(retry);
  const puzzleTab = (/** @type {{id: string, title: string}} */ { id, title }) =>
    make("button", { value: id, onclick: () => dispatch(switchTo(id)) }, title, make("small", {}, id));

  const onLanguage = whenChanged();
  const onCatalog = whenChanged();
  const onOutage = whenChanged();
  return (state) => {
    onLanguage([state.language], () => speak(state.language));
    document.documentElement.dataset.theme = state.theme;
    const catalog = resultOf(state, "catalog")?.value?.puzzles;
    onCatalog([catalog], () => part("puzzles").replaceChildren(...(catalog ?? []).map(puzzleTab)));
    for (const tab of part("puzzles").querySelectorAll("button")) {
      tab.ariaCurrent = tab.value === state.puzzle ? "page" : null;
    }

    const isBusy = NAMES.some((name) => resultOf(state, name)?.isPending);
    part("busy").hidden = !isBusy;
    part("unsaved").hidden = !state.isUnsaved;
    // The alert stays while the page tries again, so that it does not flicker.
    const outage = outageOf(state);
    if (isBusy && !outage) return;
    onOutage([outage, state.language], () => {
      part("trouble").hidden = !outage;
      part("trouble-text").textContent = outage ? text.outages[outage] : "";
    });
  };
}
