// What the browser keeps: settings in Web Storage, and the drafts in IndexedDB, which has room for them.

import { EMPTY_DRAFT } from "../state/draft.js";

/** @import { Draft } from "../state/draft.js" */
/** @typedef {"language" | "theme" | "puzzle" | "token"} Setting */

/** A release that changes a draft's fields raises this, and converts the older ones in `onupgradeneeded`. */
const VERSION = 1;
/** Released databases have this name for the store of drafts. */
const STORE = "desks";

/** @type {IDBDatabase | null} */
let database = null;
/** Tabs share the one store, so each follows what the others write. */
const otherTabs = new BroadcastChannel("gridjudge");
/** @type {Record<string, Draft>} */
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
 * @returns {Promise<Record<string, Draft> | null>}
 */
export async function readDrafts() {
  try {
    const opening = indexedDB.open("gridjudge", VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: ["puzzle", "field"] });
    database = await answerTo(opening);
    database.onversionchange = () => database?.close();
    /** @type {Record<string, Draft>} */
    const drafts = {};
    for (const { puzzle, field, value } of await answerTo(database.transaction(STORE).objectStore(STORE).getAll())) {
      drafts[puzzle] = { ...(drafts[puzzle] ?? EMPTY_DRAFT), [field]: value };
    }
    return (saved = drafts);
  } catch {
    return null;
  }
}

/**
 * Writes the fields that differ, each in a transaction of its own, so that one too large costs no other.
 * Resolves to whether all were kept.
 * @param {Record<string, Draft>} drafts
 */
export async function writeDrafts(drafts) {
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
  const records = Object.entries(drafts).flatMap(([puzzle, draft]) =>
    Object.entries(draft)
      .filter(([field, value]) => value !== Reflect.get(saved[puzzle] ?? EMPTY_DRAFT, field))
      .map(([field, value]) => ({ puzzle, field, value })),
  );
  saved = drafts;
  if (records.length > 0) otherTabs.postMessage(records);
  return (await Promise.allSettled(records.map(write))).every(({ status }) => status === "fulfilled");
}

/** @param {(puzzle: string, fields: Partial<Draft>) => void} adopt */
export function followOtherTabs(adopt) {
  otherTabs.onmessage = ({ data: records }) => {
    for (const { puzzle, field, value } of records) {
      saved = { ...saved, [puzzle]: { ...(saved[puzzle] ?? EMPTY_DRAFT), [field]: value } };
      adopt(puzzle, { [field]: value });
    }
  };
}
