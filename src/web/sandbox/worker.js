// The first script of a sandbox's worker. It has no network, so files are those that the page hands over.

/** What a handed file takes for its own address. */
const ROOT = "https://files.invalid/";
const RELATIVE_IMPORT = /(\bfrom\s*)"(\.\.?\/[^"]+)"/g;

/** @type {Record<string, Blob | string>} */
let files = {};
/** @type {Map<string, Promise<string>>} */
const linked = new Map();
/** @type {Record<string, (...args: any[]) => unknown>} */
let runtime = {};

const nameOf = (/** @type {string | URL} */ url) => String(url).replace(ROOT, "");

/**
 * A URL from which a handed module can be imported, and its own imports with it.
 * @param {string} name
 * @returns {Promise<string>}
 */
function link(name) {
  const make = async () => {
    const file = files[name];
    let source = (typeof file === "string" ? file : await file.text()).replaceAll(
      "import.meta.url",
      `"${ROOT}${name}"`,
    );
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
 * @param {string} name The module whose exports the page may then call.
 * @param {typeof files} handed
 */
async function start(name, handed) {
  files = handed;
  runtime = await import(await link(name));
  await runtime.load?.(async (/** @type {string} */ other) => import(await link(other)), ROOT);
}

onmessage = ({ ports: [port] }) => {
  port.onmessage = async ({ data: [method, ...args] }) => {
    try {
      port.postMessage({ value: await (method === "start" ? start(args[0], args[1]) : runtime[method](...args)) });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  };
};
