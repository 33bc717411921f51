// What the browser keeps: the settings in Web Storage, and the drafts in IndexedDB, which has room for them.
//
// Each property of a draft is a record of its own, so a keystroke writes only the text that it has changed.

import { EMPTY_DRAFT } from "../state/draft.js";
import { fromVersion1 } from "./migration.js";

/** @import { Draft } from "../state/draft.js" */
/** @typedef {"language" | "theme" | "puzzle" | "token"} Setting */

/** A release that changes a draft's fields raises this, and converts the older ones in `upgrade`. */
const VERSION = 2;
/** Released databases have this name for the store of drafts. */
const STORE = "desks";

/** @type {IDBDatabase | null} */
let database = null;
/** Tabs share the one store, so each follows what the others write. */
const otherTabs = new BroadcastChannel(`gridjudge.${VERSION}`);
/** @type {Record<string, Draft>} The drafts as the store has them. */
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
 * Stores a setting, and returns whether the browser has kept it.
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
 * Creates the store, or converts an older one. This is one transaction, so a failure leaves the old data as it was.
 * @param {IDBOpenDBRequest} opening
 * @param {number} oldVersion
 */
function upgrade(opening, oldVersion) {
  if (oldVersion === 0) return void opening.result.createObjectStore(STORE, { keyPath: ["puzzle", "field"] });
  const store = /** @type {IDBTransaction} */ (opening.transaction).objectStore(STORE);
  const reading = store.getAll();
  reading.onsuccess = () => {
    store.clear();
    for (const record of fromVersion1(reading.result)) store.put(record);
  };
}

/**
 * Reads the drafts. The result is null if the browser refuses, or if a later release has stored them.
 * @returns {Promise<Record<string, Draft> | null>}
 */
export async function readDrafts() {
  try {
    const opening = indexedDB.open("gridjudge", VERSION);
    opening.onupgradeneeded = ({ oldVersion }) => upgrade(opening, oldVersion);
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

let hasAskedToKeepDrafts = false;

/** Without this, a browser may delete the drafts when its disk is full. Only a page on HTTPS or localhost can ask. */
function askToKeepDrafts() {
  if (!hasAskedToKeepDrafts) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeepDrafts = true;
}

/**
 * Writes the properties that have changed, and resolves to whether all were kept. Each has a transaction of its own, so
 * that one which is too large costs no other.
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
  if (records.length > 0) {
    otherTabs.postMessage(records);
    askToKeepDrafts();
  }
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
