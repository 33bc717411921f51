// Fetching a runtime. The page does it and not the sandbox, which has neither a network nor a cache.

import { TestBlocked } from "./test-error.js";

/** @import { Progress, Runnable } from "./types.js" */
/** @typedef {{name: string, url: string, bytes: number}} Listed */
/** @typedef {Record<string, Blob | string>} Files */

/** The version is that of deploy/runtimes. */
const CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";
const ON_CDN = Object.entries({
  "pyodide.mjs": 0.02,
  "pyodide.asm.mjs": 1.25,
  "pyodide.asm.wasm": 9.6,
  "python_stdlib.zip": 2.55,
  "pyodide-lock.json": 0.12,
}).map(([name, megabytes]) => ({ name: `pyodide/${name}`, url: CDN + name, bytes: megabytes * 1e6 }));
const STALLED_AFTER = 30_000;

const NATIVE = { own: ["clang.js", "repairs.js", "native.js"], listed: /^@/ };
const NEEDS = {
  python: { own: ["python.js", "driver.py"], listed: /^pyodide/ },
  javascript: { own: ["javascript.js", "node.js"], listed: null },
  c: NATIVE,
  cpp: NATIVE,
};

/** @type {Map<string, Blob>} By URL. A private window's cache is too small for the compiler. */
const kept = new Map();

/**
 * @param {Runnable} language
 * @param {(progress: Progress) => void} report
 * @param {AbortSignal} signal
 * @returns {Promise<Files>}
 */
export async function download(language, report, signal) {
  const { own, listed } = NEEDS[language];
  /** @type {Files} */
  const files = {};
  for (const name of ["worker.js", "run.js", ...own])
    files[name] = await (await get(`app/sandbox/${name}`, signal)).text();
  if (!listed) return files;

  /** @type {Listed[]} */
  const served = JSON.parse(await (await get("runtimes/index.json", signal)).text());
  const wanted = (served.length ? served : ON_CDN).filter(({ name }) => listed.test(name));
  if (wanted.length === 0) throw new TestBlocked({ code: "noRuntime" });
  const total = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  // One at a time, so that a whole class stays within the server's connections.
  for (const { name, url } of wanted) {
    const count = (/** @type {number} */ bytes) =>
      report({ stage: "download", done: Math.min(total, (done += bytes)), total });
    files[name] = kept.get(url) ?? (await get(url, signal, count));
    kept.set(url, files[name]);
  }
  return files;
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 * @param {(bytes: number) => void} [count]
 */
async function get(url, signal, count) {
  const stall = new AbortController();
  let timer = 0;
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALLED_AFTER);
  };
  try {
    watch();
    const response = await fetch(url, { signal: AbortSignal.any([signal, stall.signal]) });
    if (!response.ok || !response.body) throw new Error(String(response.status));
    const chunks = [];
    for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; watch()) {
      chunks.push(read.value);
      count?.(read.value.length);
    }
    return new Blob(chunks);
  } catch {
    signal.throwIfAborted();
    throw new TestBlocked({ code: url.startsWith(CDN) ? "cdn" : "download", detail: url });
  } finally {
    clearTimeout(timer);
  }
}
