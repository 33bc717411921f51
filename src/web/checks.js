// "Check my answer" and "Find my first wrong step".

import { attempt, call } from "./api.js";
import { find, hint, make, notice, onSubmit, paragraph, part } from "./dom.js";
import { text } from "./settings.js";

/** @import { Difference } from "./replay.js" */
/** @import { Mistake } from "./types.js" */

/**
 * @typedef {object} Host
 * @property {() => {puzzle: string, input: string} | null} current The input on the stage.
 * @property {(mistake: Mistake) => void} onMistake
 * @property {(difference: Difference) => void} onDifference
 */

/** @param {Host} host */
export function setUpChecks(host) {
  const diagnosis = (/** @type {Mistake[]} */ mistakes) =>
    mistakes.map((mistake) =>
      notice(
        "plain",
        make("strong", {}, text.consistentWith(mistake.title)),
        paragraph(mistake.hint),
        make("button", { onclick: () => host.onMistake(mistake) }, text.openCounterexample),
      ),
    );

  /**
   * Posts the current input with more fields, and shows what `tell` makes of the answer.
   * @param {string} route
   * @param {Record<string, string>} fields
   * @param {HTMLElement} place
   * @param {(answer: any) => Node[]} tell
   */
  function ask(route, fields, place, tell) {
    const asked = host.current();
    if (!asked) return place.replaceChildren(notice("error", text.fixInput));
    const task = async () => {
      const answer = await call(`${asked.puzzle}/${route}`, {}, JSON.stringify({ input: asked.input, ...fields }));
      if (host.current()?.input === asked.input) place.replaceChildren(...tell(answer), ...diagnosis(answer.diagnosis));
    };
    attempt(task, (refusal) => place.replaceChildren(notice("error", refusal.message)));
  }

  onSubmit("check", () =>
    ask("judge", { output: find("output", HTMLInputElement).value }, part("verdict"), (answer) => {
      /** @type {{expected: number, reason?: keyof typeof text.reasons}} */
      const { expected, reason } = answer.results[0];
      if (!reason) return [notice("good", text.right)];
      const unexplained = reason === "wrong-number" && answer.diagnosis.length === 0;
      return [
        notice("error", `${text.wrong(expected)} ${text.reasons[reason]}`),
        ...(unexplained ? [hint(text.noDiagnosis)] : []),
      ];
    }),
  );

  onSubmit("diff", () =>
    ask("diff", { log: find("log", HTMLTextAreaElement).value }, part("difference"), (answer) => {
      /** @type {(Difference & {phase: keyof typeof text.phaseNames}) | null} */
      const found = answer.first_difference;
      if (!found) return [notice("good", text.allAgree(answer.boards_read))];
      host.onDifference(found);
      const what = !found.actual
        ? text.logStops
        : !found.expected
          ? text.logRunsOn
          : text.cellsDiffer(found.cells.length);
      return [notice("error", `${text.differsAt(found.round, text.phaseNames[found.phase])} ${what}`)];
    }),
  );
}

export function clearChecks() {
  part("verdict").replaceChildren();
  part("difference").replaceChildren();
}
