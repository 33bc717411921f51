// "Test my program": the code, its language, and the test's progress.

import { find, notice, part, reveal, whenChanged } from "../dom.js";
import { draftOf, languageOf, resultOf, testOf } from "../state/results.js";
import { actions, isRunning } from "../state/state.js";
import { LANGUAGES, recognise, runsHere } from "../tester/language.js";
import { text } from "../words.js";
import { Editor } from "./editor.js";
import { commandFor, report } from "./report.js";

/** @import { Language, Progress } from "../tester/types.js" */

/** @param {Progress} progress */
function progressText({ stage, done = 0, total = 0 }) {
  const count =
    stage === "download" ? `${(done / 1e6).toFixed(0)} / ${(total / 1e6).toFixed(0)} MB` : total ? done : "";
  return `${text.stages[stage]} ${count}`;
}

/** @type {import("../types.js").PageView} */
export function programView(dispatch) {
  const [editor, choice, button] = [
    new Editor("code", "code", dispatch),
    find("code-language", HTMLSelectElement),
    find("test", HTMLButtonElement),
  ];
  choice.onchange = () => dispatch(actions.correctLanguage(/** @type {Language} */ (choice.value) || null));
  editor.area.onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && button.click());
  const [onCode, onReport] = [whenChanged(), whenChanged()];
  let canRun = false;

  return (state) => {
    const [draft, test] = [draftOf(state), testOf(state)];
    const marked = [test?.testError, ...(resultOf(state, "report")?.value?.notes ?? [])].map((each) => each?.line);
    editor.show(state, { value: draft.code, placeholder: text.codeHint, marked });
    onCode([draft.code, draft.language, state.puzzle, state.language], () => {
      const [recognised, language] = [recognise(draft.code), languageOf(state)];
      const nameOf = (/** @type {string} */ id) => LANGUAGES[/** @type {Language} */ (id)].name || text.otherCode;
      const options = Object.keys(LANGUAGES).map((id) => new Option(nameOf(id), id));
      choice.replaceChildren(
        new Option(recognised ? text.recognised(nameOf(recognised)) : text.codeLanguage, ""),
        ...options,
      );
      choice.value = draft.language ?? "";
      const hasCode = /\S/.test(draft.code);
      canRun = hasCode && language !== null && runsHere(language);
      const advice = language
        ? notice("plain", text.runsElsewhere, commandFor(state))
        : notice("plain", text.chooseLanguage);
      part("code-notes").replaceChildren(...(hasCode && !canRun ? [advice] : []));
    });

    const running = test && isRunning(test) ? test : null;
    button.textContent = running ? text.stop : text.test;
    button.disabled = !running && !(canRun && resultOf(state, "about")?.value);
    button.onclick = () => dispatch(running ? actions.testing(running.id, { isStopping: true }) : actions.startTest());
    part("progress").hidden = !running;
    if (running) {
      const [{ done, total }, bar] = [running.progress, find("progress-bar", HTMLProgressElement)];
      part("progress-text").textContent = progressText(running.progress);
      if (total) Object.assign(bar, { max: total, value: done });
      else bar.removeAttribute("value");
    }

    const results = [resultOf(state, "report")?.value, resultOf(state, "testDiff")?.value];
    onReport([test?.testResult, test?.testError, ...results, state.language, state.theme], () => {
      const [place, wasEmpty] = [part("report"), !part("report").hasChildNodes()];
      place.replaceChildren(...report(state, dispatch));
      if (wasEmpty && place.firstElementChild && part("program-card").contains(document.activeElement)) reveal(place);
    });
  };
}
