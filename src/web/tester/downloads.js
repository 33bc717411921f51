// Downloads the files of a language's runtime. The page does that for the sandbox, which has no network and no cache.

import { Blocked } from "./blocked.js";

/** @import { Progress, Runnable } from "./types.js" */
/** @typedef {{name: string, url: string, bytes: number, sha256?: string}} RuntimeFile An entry of `/runtimes/index.json`. */
/** @typedef {Record<string, Blob | string>} Files The contents of each file, by its name. */

/** Python comes from here if the server has no runtimes. It is the npm package that deploy/runtimes installs. */
const CDN = "https://cdn.jsdelivr.net/npm/pyodide@314.0.8/";
const FILES_ON_CDN = Object.entries({
  "pyodide.mjs": { megabytes: 0.02, sha256: "G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA=" },
  "pyodide.asm.mjs": { megabytes: 1.25, sha256: "IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI=" },
  "pyodide.asm.wasm": { megabytes: 9.6, sha256: "4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk=" },
  "python_stdlib.zip": { megabytes: 2.55, sha256: "K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg=" },
  "pyodide-lock.json": { megabytes: 0.12, sha256: "XcL8EZEIvBSMdFfchudnW1yH4cr9QgucNMHq73s2wBA=" },
}).map(([name, { megabytes, sha256 }]) => ({
  name: `pyodide/${name}`,
  url: CDN + name,
  bytes: megabytes * 1e6,
  sha256,
}));
/** A download is given up if no bytes come for this long. */
const STALL_MILLISECONDS = 30_000;

const inSandbox = (/** @type {string} */ folder, /** @type {string[]} */ ...names) =>
  names.map((name) => `sandbox/${folder}/${name}`);
const NATIVE = {
  own: inSandbox("native", "compiler.js", "headers.js", "memory.js", "quick-writes.js", "rewrites.js", "runner.js"),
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
  for (const { name, url, sha256 } of wanted) {
    const file = downloaded.get(url) ?? (await get(url, count, sha256));
    downloaded.set(url, file);
    files[name] = file;
  }
  return files;
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} [count] Is told the size of each part that arrives.
 * @param {string} [sha256] The hash that the file must have.
 */
async function get(url, count, sha256) {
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
    const file = new Blob(chunks);
    if (sha256) await checkHash(file, sha256);
    return file;
  } catch {
    throw new Blocked({ code: url.startsWith(CDN) ? "cdn" : "download", detail: url });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Throws unless a file has this hash. Asking the download itself for that would hide its progress, and `crypto.subtle`
 * is missing on a page that is served over plain HTTP.
 * @param {Blob} file
 * @param {string} sha256
 */
async function checkHash(file, sha256) {
  const url = URL.createObjectURL(file);
  await fetch(url, { integrity: `sha256-${sha256}` }).finally(() => URL.revokeObjectURL(url));
}
