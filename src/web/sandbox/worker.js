// The first script of a sandbox's worker. It imports one module, and lets the page call that module's functions.
//
// The worker has no network. So the page hands over all files by name, and this script serves them to `import` and to
// `fetch` as if they were below one address.

/** The address below which the handed files seem to be. */
const ROOT = "https://files.invalid/";
const RELATIVE_IMPORT = /(\bfrom\s*)"(\.\.?\/[^"]+)"/g;

/** @type {Record<string, Blob | string>} */
let files = {};
/** @type {Map<string, Promise<string>>} The result of `link` for each name. */
const linked = new Map();
/** @type {Record<string, (...args: any[]) => unknown>} */
let exported = {};

const nameOf = (/** @type {string | URL} */ url) => String(url).replace(ROOT, "");

/**
 * Makes a URL from which a handed module can be imported. The module's own imports get such URLs too.
 * @param {string} name
 * @param {(source: string) => string} [mend] Changes the module's source first.
 * @returns {Promise<string>}
 */
function link(name, mend = (source) => source) {
  const make = async () => {
    const file = files[name];
    let source = mend(typeof file === "string" ? file : await file.text());
    source = source.replaceAll("import.meta.url", `"${ROOT}${name}"`);
    for (const [whole, from, path] of source.matchAll(RELATIVE_IMPORT)) {
      const other = nameOf(new URL(path, ROOT + name));
      if (other in files) source = source.replace(whole, `${from}"${await link(other)}"`);
    }
    return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  };
  if (!linked.has(name)) linked.set(name, make());
  return /** @type {Promise<string>} */ (linked.get(name));
}

globalThis.fetch = async (/** @type {unknown} */ url) => {
  const name = nameOf(String(url));
  if (!(name in files)) throw new TypeError("there is no network here");
  return new Response(files[name], { headers: name.endsWith(".wasm") ? { "content-type": "application/wasm" } : {} });
};

/**
 * Imports a module, and calls its function `load` if it has one.
 * @param {string} name The module whose exports the page may then call.
 * @param {typeof files} handed
 */
async function start(name, handed) {
  files = handed;
  exported = await import(await link(name));
  await exported.load?.(async (/** @type {Parameters<typeof link>} */ ...args) => import(await link(...args)), ROOT);
}

onmessage = ({ ports: [port] }) => {
  port.onmessage = async ({ data: [method, ...args] }) => {
    try {
      port.postMessage({ value: await (method === "start" ? start(args[0], args[1]) : exported[method](...args)) });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  };
};
postMessage("ready");
