// Downloads the files of a language's runtime. The page does that for the sandbox, which has no network and no cache.

import { Blocked } from "./blocked.js";

/** @import { Progress, Runnable } from "./types.js" */
/** @typedef {{name: string, url: string, bytes: number}} RuntimeFile An entry of `/runtimes/index.json`. */
/** @typedef {Record<string, Blob | string>} Files The contents of each file, by its name. */

/** Python comes from here if the server has no runtimes. The version is that of deploy/runtimes. */
const CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/";
const FILES_ON_CDN = Object.entries({
  "pyodide.mjs": 0.02,
  "pyodide.asm.mjs": 1.25,
  "pyodide.asm.wasm": 9.6,
  "python_stdlib.zip": 2.55,
  "pyodide-lock.json": 0.12,
}).map(([name, megabytes]) => ({ name: `pyodide/${name}`, url: CDN + name, bytes: megabytes * 1e6 }));
/** A download is given up if no bytes come for this long. */
const STALL_MILLISECONDS = 30_000;

const inSandbox = (/** @type {string} */ folder, /** @type {string[]} */ ...names) =>
  names.map((name) => `sandbox/${folder}/${name}`);
const NATIVE = {
  own: inSandbox("native", "compiler.js", "headers.js", "memory.js", "rewrites.js", "runner.js"),
  packages: /^@/,
};
/** What each language needs: files of the page's own, and the runtime files whose names match `packages`. */
const NEEDS = {
  python: { own: inSandbox("python", "runner.js", "driver.py"), packages: /^pyodide/ },
  javascript: {
    own: [
      ...inSandbox("node", "runner.js", "source.js", "process.js", "input.js", "globals.js"),
      "vendor/node-parts.js",
    ],
    packages: null,
  },
  c: NATIVE,
  cpp: NATIVE,
};

/** @type {Map<string, Blob>} The runtime files so far, by URL. A private window's cache is too small for the compiler. */
const downloaded = new Map();

/**
 * @param {Runnable} language
 * @param {(progress: Progress) => void} showProgress
 * @returns {Promise<Files>}
 */
export async function download(language, showProgress) {
  const { own, packages } = NEEDS[language];
  /** @type {Files} */
  const files = {};
  for (const name of ["sandbox/worker.js", "sandbox/run.js", ...own]) {
    files[name] = await (await get(`app/${name}`)).text();
  }
  if (!packages) return files;

  /** @type {RuntimeFile[]} */
  const served = JSON.parse(await (await get("runtimes/index.json")).text());
  const wanted = (served.length ? served : FILES_ON_CDN).filter(({ name }) => packages.test(name));
  if (wanted.length === 0) throw new Blocked({ code: "noRuntime" });
  const total = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    done = Math.min(total, done + bytes);
    showProgress({ stage: "download", done, total });
  };
  // The files come one at a time, so that a whole class stays within the server's connections.
  for (const { name, url } of wanted) {
    const file = downloaded.get(url) ?? (await get(url, count));
    downloaded.set(url, file);
    files[name] = file;
  }
  return files;
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} [count] Is told the size of each part that arrives.
 */
async function get(url, count) {
  const stall = new AbortController();
  let timer = 0;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  };
  try {
    restartTimer();
    const response = await fetch(url, { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(String(response.status));
    const reader = response.body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      count?.(read.value.length);
      restartTimer();
    }
    return new Blob(chunks);
  } catch {
    throw new Blocked({ code: url.startsWith(CDN) ? "cdn" : "download", detail: url });
  } finally {
    clearTimeout(timer);
  }
}
