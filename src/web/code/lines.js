// Follows a line of a program while the learner edits it, so that a report's marks stay on the right lines.

/** @param {string} code */
export const linesOf = (code) => code.split(/\r\n?|\n/);

/**
 * Finds where a line of the tested code is now. It is undefined if the learner has changed that line, which is then no
 * longer the one that failed. Lines count from 1.
 * @param {string} tested
 * @param {string} current
 * @param {number} line
 */
export function lineNow(tested, current, line) {
  const [before, now] = [linesOf(tested), linesOf(current)];
  const shorter = Math.min(before.length, now.length);
  let sameAtStart = 0;
  while (sameAtStart < shorter && before[sameAtStart] === now[sameAtStart]) sameAtStart++;
  let sameAtEnd = 0;
  while (sameAtEnd < shorter - sameAtStart && before.at(-1 - sameAtEnd) === now.at(-1 - sameAtEnd)) sameAtEnd++;
  if (line <= sameAtStart) return line;
  if (line > before.length - sameAtEnd) return line + now.length - before.length;

  // Between her first and her last change, equal lines are matched in order, if none of them has come or gone.
  const numbersOfEqualLines = (/** @type {string[]} */ lines) =>
    lines
      .slice(sameAtStart, lines.length - sameAtEnd)
      .flatMap((text, index) => (text === before[line - 1] ? [sameAtStart + index + 1] : []));
  const [numbersBefore, numbersNow] = [numbersOfEqualLines(before), numbersOfEqualLines(now)];
  return numbersBefore.length === numbersNow.length ? numbersNow[numbersBefore.indexOf(line)] : undefined;
}
