// What the browser keeps: settings in Web Storage, and the desks in IndexedDB, which has room for them.

import { EMPTY_DESK } from "../state/desk.js";

/** @import { Desk } from "../state/desk.js" */
/** @typedef {"language" | "theme" | "puzzle" | "token"} Setting */

/** A release that changes a desk's fields raises this, and converts the older ones in `onupgradeneeded`. */
const VERSION = 1;
const STORE = "desks";

/** @type {IDBDatabase | null} */
let database = null;
/** Tabs share the one store, so each follows what the others write. */
const otherTabs = new BroadcastChannel("gridjudge");
/** @type {Record<string, Desk>} */
let saved = {};

const storeOf = (/** @type {Setting} */ name) => (name === "token" ? sessionStorage : localStorage);

/** @param {Setting} name */
export function readSetting(name) {
  try {
    return storeOf(name).getItem(`gridjudge.${name}`);
  } catch {
    return null;
  }
}

/**
 * Returns whether it was kept.
 * @param {Setting} name
 * @param {string} value
 */
export function writeSetting(name, value) {
  try {
    storeOf(name).setItem(`gridjudge.${name}`, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Null if storage is refused, or is from a later release.
 * @returns {Promise<Record<string, Desk> | null>}
 */
export async function readDesks() {
  try {
    const opening = indexedDB.open("gridjudge", VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: ["puzzle", "field"] });
    database = await answerTo(opening);
    database.onversionchange = () => database?.close();
    /** @type {Record<string, Desk>} */
    const desks = {};
    for (const { puzzle, field, value } of await answerTo(database.transaction(STORE).objectStore(STORE).getAll())) {
      desks[puzzle] = { ...(desks[puzzle] ?? EMPTY_DESK), [field]: value };
    }
    return (saved = desks);
  } catch {
    return null;
  }
}

/**
 * Writes the fields that differ, each in a transaction of its own, so that one too large costs no other.
 * Resolves to whether all were kept.
 * @param {Record<string, Desk>} desks
 */
export async function writeDesks(desks) {
  const write = (/** @type {object} */ record) =>
    new Promise((resolve, reject) => {
      if (!database) return reject();
      const transaction = Object.assign(database.transaction(STORE, "readwrite"), {
        oncomplete: resolve,
        onabort: reject,
      });
      transaction.objectStore(STORE).put(record);
      // Without this, a reload in the next moment would drop it.
      transaction.commit();
    });
  const records = Object.entries(desks).flatMap(([puzzle, desk]) =>
    Object.entries(desk)
      .filter(([field, value]) => value !== Reflect.get(saved[puzzle] ?? EMPTY_DESK, field))
      .map(([field, value]) => ({ puzzle, field, value })),
  );
  saved = desks;
  if (records.length > 0) otherTabs.postMessage(records);
  return (await Promise.allSettled(records.map(write))).every(({ status }) => status === "fulfilled");
}

/** @param {(puzzle: string, fields: Partial<Desk>) => void} adopt */
export function followOtherTabs(adopt) {
  otherTabs.onmessage = ({ data: records }) => {
    for (const { puzzle, field, value } of records) {
      saved = { ...saved, [puzzle]: { ...(saved[puzzle] ?? EMPTY_DESK), [field]: value } };
      adopt(puzzle, { [field]: value });
    }
  };
}
