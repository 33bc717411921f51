// Follows a line of a program while the learner edits it, so that a report's marks stay on the right lines.

/** @param {string} code */
export const linesOf = (code) => code.split(/\r\n?|\n/);

/**
 * Finds where a line of the tested code is now: the nearest line with the same text. It is undefined if the learner has
 * changed that line, which is then no longer the one that failed. Lines count from 1.
 * @param {string} tested
 * @param {string} current
 * @param {number} line
 */
export function lineNow(tested, current, line) {
  const text = linesOf(tested)[line - 1];
  const candidates = linesOf(current).flatMap((other, index) => (other === text ? [index + 1] : []));
  return candidates.sort((a, b) => Math.abs(a - line) - Math.abs(b - line)).at(0);
}
