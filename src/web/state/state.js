// The page's one state, and every way in which it changes. Nothing here touches the browser.

import { AT_START } from "./player.js";
import { replace, travel } from "./draft.js";
import { NAMES, draftOf, isSame, keyOf, resultOf } from "./results.js";

/** @import { Draft, Field, Recipe, Source } from "./draft.js" */
/** @import { Player } from "./player.js" */
/** @import { Key, Name, Result, Values } from "./results.js" */
/** @import { TestResult, Language, TestError, Progress } from "../tester/types.js" */
/** @import { Pos } from "../types.js" */

/**
 * It runs until it has a result or an error.
 * @typedef {object} Test
 * @property {object} id
 * @property {string} puzzle
 * @property {Source | null} source The input at its start. A later one is not replaced by the failing input.
 * @property {Progress} progress
 * @property {boolean} [isStopping]
 * @property {TestResult} [testResult]
 * @property {TestError} [testError]
 */

/**
 * What a link or an entry of the history holds. With neither a source nor a recipe, the draft's own stays.
 * @typedef {{puzzle: string, source?: Source | null, recipe?: Recipe, step: number}} Place
 */

/**
 * @typedef {object} State
 * @property {"en" | "ko"} language
 * @property {"light" | "dark"} theme
 * @property {string} puzzle
 * @property {Record<string, Draft>} drafts
 * @property {Player} player
 * @property {{recipe: Recipe, isLink: boolean} | null} pick It replaces the input once the server has made it.
 * @property {{check?: boolean, diff?: boolean}} asked
 * @property {{[N in Name]?: Result<Values[N]>}} results
 * @property {Test | null} test
 * @property {number} visits Counts the moves that Back undoes.
 * @property {boolean} isUnsaved
 */

/**
 * @param {Pick<State, "language" | "theme" | "puzzle" | "drafts">} stored
 * @returns {State}
 */
export const initial = (stored) => ({
  ...stored,
  player: AT_START,
  pick: null,
  asked: {},
  results: {},
  test: null,
  visits: 0,
  isUnsaved: false,
});

export const isRunning = (/** @type {Test | null} */ test) => Boolean(test && !test.testResult && !test.testError);

/**
 * Changes the current draft, and drops whatever was asked of the things that changed.
 * @param {State} state
 * @param {Draft} draft
 * @returns {State}
 */
function withDraft(state, draft) {
  const before = draftOf(state);
  const [isSameInput, isSameCode] = [
    draft.source === before.source,
    draft.code === before.code && draft.language === before.language,
  ];
  const { check, diff } = isSameInput ? state.asked : {};
  return {
    ...state,
    drafts: { ...state.drafts, [state.puzzle]: draft },
    asked: { check: check && draft.answer === before.answer, diff: diff && draft.log === before.log },
    test: isSameCode || state.test?.puzzle !== state.puzzle ? state.test : null,
    ...(isSameInput
      ? {}
      : { pick: null, player: { ...AT_START, speed: state.player.speed, isEditing: state.player.isEditing } }),
  };
}

/**
 * @param {State} state
 * @param {Source} source
 */
const visit = (state, source) => ({
  ...withDraft(state, replace(draftOf(state), "source", source)),
  visits: state.visits + 1,
});

/**
 * @param {State} state
 * @param {object} id
 * @param {Partial<Test>} change
 */
const withTest = (state, id, change) =>
  state.test?.id === id ? { ...state, test: { ...state.test, ...change } } : state;

/** Each gives a function from one state to the next. */
export const actions = {
  set:
    (/** @type {Partial<Pick<State, "language" | "theme" | "isUnsaved">>} */ change) =>
    (/** @type {State} */ state) => ({ ...state, ...change }),

  play: (/** @type {Partial<Player>} */ change) => (/** @type {State} */ state) => ({
    ...state,
    player: { ...state.player, ...change },
  }),

  /** @type {(place: Place) => (state: State) => State} */
  open:
    ({ puzzle, source, recipe, step }) =>
    (state) => {
      const isElsewhere = puzzle !== state.puzzle;
      let next = isElsewhere ? { ...state, puzzle, asked: {}, test: isRunning(state.test) ? null : state.test } : state;
      if (source !== undefined) next = withDraft(next, replace(draftOf(next), "source", source));
      return {
        ...next,
        pick: recipe ? { recipe, isLink: true } : null,
        player: { ...AT_START, speed: state.player.speed, step },
      };
    },

  /** @type {(puzzle: string) => (state: State) => State} */
  switchTo: (puzzle) => (state) =>
    puzzle === state.puzzle ? state : { ...actions.open({ puzzle, step: 0 })(state), visits: state.visits + 1 },

  /** @type {(field: Field | "answer", text: string) => (state: State) => State} */
  type: (field, text) => (state) => {
    const draft = draftOf(state);
    if (field !== "source") return withDraft(state, { ...draft, [field]: text });
    const source = { text, by: /** @type {const} */ ("typed") };
    return withDraft(state, draft.source?.by === "typed" ? { ...draft, source } : replace(draft, field, source));
  },

  /** @type {(field: Field, text: string) => (state: State) => State} By a paste, a file or Clear. */
  replace: (field, text) => (state) => {
    const draft = replace(draftOf(state), field, field === "source" ? { text, by: "typed" } : text);
    return withDraft(state, field === "code" ? { ...draft, language: null } : draft);
  },

  /** @type {(field: Field, from: "past" | "future") => (state: State) => State} */
  travel: (field, from) => (state) => withDraft(state, travel(draftOf(state), field, from)),

  /** @type {(puzzle: string, fields: Partial<Draft>) => (state: State) => State} What another tab has stored. */
  adopt: (puzzle, fields) => (state) => {
    const there = withDraft({ ...state, puzzle }, { ...draftOf({ ...state, puzzle }), ...fields });
    return puzzle === state.puzzle ? there : { ...state, drafts: there.drafts, test: there.test };
  },

  /** @type {(source: Source) => (state: State) => State} */
  show: (source) => (state) => visit(state, source),

  /** @type {(recipe: Recipe) => (state: State) => State} */
  pick: (recipe) => (state) => ({ ...state, pick: { recipe, isLink: false } }),

  /** @type {(cell: Pos, next: (value: number, header: number[]) => number) => (state: State) => State} */
  editCell:
    ([row, col], next) =>
    (state) => {
      const draft = draftOf(state);
      const game = resultOf(state, "game");
      // An edit is clean text, and takes another while it is still being solved.
      const clean = game?.value?.input ?? (draft.source?.by === "edited" && !game?.outage ? draft.source.text : null);
      if (!clean) return state;
      const lines = clean.split("\n");
      const cells = lines[row + 1].split(" ").map(Number);
      cells[col] = next(cells[col], lines[0].split(" ").map(Number));
      const text = lines.with(row + 1, cells.join(" ")).join("\n");
      return { ...withDraft(state, replace(draft, "source", { text, by: "edited" })), player: state.player };
    },

  /** @type {(name: "check" | "diff") => (state: State) => State} */
  ask: (name) => (state) => actions.retry()({ ...state, asked: { ...state.asked, [name]: true } }),

  /** @type {(name: Name) => (state: State) => State} */
  fetching: (name) => (state) => {
    const result = {
      key: keyOf(state, name),
      language: state.language,
      isPending: true,
      value: resultOf(state, name)?.value,
    };
    return { ...state, results: { ...state.results, [name]: result } };
  },

  /** @type {(name: Name, key: Key, language: string, outcome: Partial<Result<any>>) => (state: State) => State} */
  fetched: (name, key, language, outcome) => (state) => {
    const waiting = state.results[name];
    if (!waiting?.isPending || !isSame(waiting.key, key) || waiting.language !== language) return state;
    const next = { ...state, results: { ...state.results, [name]: { ...waiting, isPending: false, ...outcome } } };
    const picked = resultOf(next, "picked");
    if (!next.pick || !picked || picked.isPending || picked.outage) return next;
    const { recipe, isLink } = next.pick;
    if (picked.value === undefined) return isLink ? { ...next, pick: { recipe, isLink: false } } : next;
    const shown = visit(next, { text: picked.value, recipe });
    return isLink ? { ...shown, visits: next.visits, player: next.player } : shown;
  },

  /** @type {() => (state: State) => State} */
  retry: () => (state) => {
    const failed = NAMES.filter((name) => state.results[name]?.outage);
    const again = failed.map((name) => [name, { ...state.results[name], language: null }]);
    return { ...state, results: { ...state.results, ...Object.fromEntries(again) } };
  },

  /** @type {(language: Language | null) => (state: State) => State} */
  correctLanguage: (language) => (state) => withDraft(state, { ...draftOf(state), language }),

  /** @type {() => (state: State) => State} Takes a program out of the input's box. */
  moveToCode: () => (state) => {
    const moved = actions.replace("code", draftOf(state).source?.text ?? "")(state);
    return actions.travel("source", "past")(moved);
  },

  /** @type {() => (state: State) => State} */
  startTest: () => (state) =>
    actions.retry()({
      ...state,
      test: { id: {}, puzzle: state.puzzle, source: draftOf(state).source, progress: { stage: "start" } },
    }),

  /** @type {(id: object, change: Partial<Test>) => (state: State) => State} */
  testing: (id, change) => (state) => withTest(state, id, change),

  /** @type {(id: object, testResult: TestResult | null) => (state: State) => State} */
  tested: (id, testResult) => (state) => {
    if (state.test?.id !== id) return state;
    if (!testResult) return { ...state, test: null };
    const { failure, wasStopped } = testResult;
    const lastFailure = failure ?? (wasStopped ? draftOf(state).lastFailure : null);
    const next = withDraft(withTest(state, id, { testResult }), { ...draftOf(state), lastFailure });
    return failure && draftOf(state).source === state.test.source ? visit(next, { text: failure }) : next;
  },
};
