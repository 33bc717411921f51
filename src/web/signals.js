// Helpers for work that can be aborted.

/**
 * Makes a signal that aborts as soon as either of two does. `AbortSignal.any` needs Safari 17.4 or Chrome 116.
 * @param {AbortSignal} first
 * @param {AbortSignal} second
 */
export function either(first, second) {
  const combined = new AbortController();
  for (const signal of [first, second]) {
    if (signal.aborted) combined.abort(signal.reason);
    signal.addEventListener("abort", () => combined.abort(signal.reason), { signal: combined.signal });
  }
  return combined.signal;
}

/**
 * Waits for some work, but stops waiting if the signal aborts. The work itself goes on.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export function abortable(work, signal) {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
