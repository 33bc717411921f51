// Small programs with learners' everyday habits and crashes, for every driver to be compared with the plain toolchain.
//
// Each solves harmony, apart from its habit, and is listed under the verdict that a judge gives it. Those under `SKIP`
// are right, but need something that the page lacks, which it must name.

import { C_HABITS, CPP_HABITS } from "./native.js";
import { JAVA_HABITS } from "./java.js";
import { JAVASCRIPT_HABITS } from "./javascript.js";
import { PYTHON_HABITS } from "./python.js";

/** A habit shows on every input, so this one is enough for the plain toolchain and for the page. */
export const INPUT = "3\n1 1 1\n1 1 2\n1 1 1\n";
export const ANSWER = "216";

const HABITS = {
  python: PYTHON_HABITS,
  c: C_HABITS,
  cpp: CPP_HABITS,
  java: JAVA_HABITS,
  javascript: JAVASCRIPT_HABITS,
};

/** The programs of one language, each with its name and the verdict that it is listed under. */
export const habitsOf = (language) =>
  Object.entries(HABITS[language]).flatMap(([listed, programs]) =>
    Object.entries(programs).map(([name, source]) => ({ listed, name, source })),
  );
