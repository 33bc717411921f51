// The page's one state, and every way in which it changes. Nothing here touches the browser.

import { AT_START } from "./player.js";
import { replace, travel } from "./desk.js";
import { NAMES, deskOf, isSame, keyOf, resultOf } from "./results.js";

/** @import { Desk, Field, Recipe, Source } from "./desk.js" */
/** @import { Player } from "./player.js" */
/** @import { Key, Name, Result, Values } from "./results.js" */
/** @import { Findings, Language, Obstacle, Progress } from "../tester/types.js" */
/** @import { Pos } from "../types.js" */

/**
 * It runs until it has findings or an obstacle.
 * @typedef {object} Test
 * @property {object} id
 * @property {string} puzzle
 * @property {Source | null} source The input at its start. A later one is not replaced by the failing input.
 * @property {Progress} progress
 * @property {boolean} [isStopping]
 * @property {Findings} [findings]
 * @property {Obstacle} [obstacle]
 */

/**
 * What a link or an entry of the history holds. With neither a source nor a recipe, the desk's own stays.
 * @typedef {{puzzle: string, source?: Source | null, recipe?: Recipe, step: number}} Place
 */

/**
 * @typedef {object} State
 * @property {"en" | "ko"} language
 * @property {"light" | "dark"} theme
 * @property {string} puzzle
 * @property {Record<string, Desk>} desks
 * @property {Player} player
 * @property {{recipe: Recipe, isLink: boolean} | null} pick It replaces the input once the server has made it.
 * @property {{check?: boolean, diff?: boolean}} asked
 * @property {{[N in Name]?: Result<Values[N]>}} results
 * @property {Test | null} test
 * @property {number} visits Counts the moves that Back undoes.
 * @property {boolean} isUnsaved
 */

/**
 * @param {Pick<State, "language" | "theme" | "puzzle" | "desks">} stored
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

export const isRunning = (/** @type {Test | null} */ test) => Boolean(test && !test.findings && !test.obstacle);

/**
 * Changes the current desk, and drops whatever was asked of the things that changed.
 * @param {State} state
 * @param {Desk} desk
 * @returns {State}
 */
function withDesk(state, desk) {
  const before = deskOf(state);
  const [isSameInput, isSameCode] = [
    desk.source === before.source,
    desk.code === before.code && desk.language === before.language,
  ];
  const { check, diff } = isSameInput ? state.asked : {};
  return {
    ...state,
    desks: { ...state.desks, [state.puzzle]: desk },
    asked: { check: check && desk.answer === before.answer, diff: diff && desk.log === before.log },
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
  ...withDesk(state, replace(deskOf(state), "source", source)),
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
      if (source !== undefined) next = withDesk(next, replace(deskOf(next), "source", source));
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
    const desk = deskOf(state);
    if (field !== "source") return withDesk(state, { ...desk, [field]: text });
    const source = { text, by: /** @type {const} */ ("typed") };
    return withDesk(state, desk.source?.by === "typed" ? { ...desk, source } : replace(desk, field, source));
  },

  /** @type {(field: Field, text: string) => (state: State) => State} By a paste, a file or Clear. */
  replace: (field, text) => (state) => {
    const desk = replace(deskOf(state), field, field === "source" ? { text, by: "typed" } : text);
    return withDesk(state, field === "code" ? { ...desk, language: null } : desk);
  },

  /** @type {(field: Field, from: "past" | "future") => (state: State) => State} */
  travel: (field, from) => (state) => withDesk(state, travel(deskOf(state), field, from)),

  /** @type {(puzzle: string, fields: Partial<Desk>) => (state: State) => State} What another tab has stored. */
  adopt: (puzzle, fields) => (state) => {
    const there = withDesk({ ...state, puzzle }, { ...deskOf({ ...state, puzzle }), ...fields });
    return puzzle === state.puzzle ? there : { ...state, desks: there.desks, test: there.test };
  },

  /** @type {(source: Source) => (state: State) => State} */
  show: (source) => (state) => visit(state, source),

  /** @type {(recipe: Recipe) => (state: State) => State} */
  pick: (recipe) => (state) => ({ ...state, pick: { recipe, isLink: false } }),

  /** @type {(cell: Pos, next: (value: number, header: number[]) => number) => (state: State) => State} */
  editCell:
    ([row, col], next) =>
    (state) => {
      const desk = deskOf(state);
      const game = resultOf(state, "game");
      // An edit is clean text, and takes another while it is still being solved.
      const clean = game?.value?.input ?? (desk.source?.by === "edited" && !game?.outage ? desk.source.text : null);
      if (!clean) return state;
      const lines = clean.split("\n");
      const cells = lines[row + 1].split(" ").map(Number);
      cells[col] = next(cells[col], lines[0].split(" ").map(Number));
      const text = lines.with(row + 1, cells.join(" ")).join("\n");
      return { ...withDesk(state, replace(desk, "source", { text, by: "edited" })), player: state.player };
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
  correctLanguage: (language) => (state) => withDesk(state, { ...deskOf(state), language }),

  /** @type {() => (state: State) => State} Takes a program out of the input's box. */
  moveToCode: () => (state) => {
    const moved = actions.replace("code", deskOf(state).source?.text ?? "")(state);
    return actions.travel("source", "past")(moved);
  },

  /** @type {() => (state: State) => State} */
  startTest: () => (state) =>
    actions.retry()({
      ...state,
      test: { id: {}, puzzle: state.puzzle, source: deskOf(state).source, progress: { stage: "start" } },
    }),

  /** @type {(id: object, change: Partial<Test>) => (state: State) => State} */
  testing: (id, change) => (state) => withTest(state, id, change),

  /** @type {(id: object, findings: Findings | null) => (state: State) => State} */
  tested: (id, findings) => (state) => {
    if (state.test?.id !== id) return state;
    if (!findings) return { ...state, test: null };
    const { failure, wasStopped } = findings;
    const lastFailure = failure ?? (wasStopped ? deskOf(state).lastFailure : null);
    const next = withDesk(withTest(state, id, { findings }), { ...deskOf(state), lastFailure });
    return failure && deskOf(state).source === state.test.source ? visit(next, { text: failure }) : next;
  },
};
