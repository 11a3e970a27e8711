// What the browser keeps for this port. A key is a list, whose first item says what kind of record it has.

import { studio } from "./api.js";
import { messageOf, toast } from "./dom.js";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {unknown} error */
const warn = (error) => toast(`This browser cannot keep your edits, so save often: ${messageOf(error)}`, "error");

async function openDatabase() {
  const opening = indexedDB.open("flambeau", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("sessions");
  return result(opening);
}

const database = await openDatabase().catch(warn);

/**
 * All the keys that begin so.
 * @param {string[]} start
 */
export const under = (...start) => IDBKeyRange.bound(start, [...start, []]);

/**
 * In one transaction, if this browser keeps anything.
 * @param {IDBTransactionMode} mode
 */
export const records = (mode = "readonly") =>
  database ? database.transaction("sessions", mode).objectStore("sessions") : undefined;

/** @param {IDBValidKey | IDBKeyRange} keys */
export async function read(keys) {
  const store = records();
  return store ? result(store.getAll(keys)) : [];
}

/**
 * Says whether the changes were made. It is all or none.
 * @param {(store: IDBObjectStore) => unknown} change @returns {Promise<boolean>}
 */
export async function commit(change) {
  const store = records("readwrite");
  if (!store) return false;
  const { transaction } = store;
  change(store);
  // Left alone it would wait for this task to end, which a reload may not allow.
  transaction.commit();
  return new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => {
      warn(transaction.error);
      resolve(false);
    };
  });
}

/**
 * The command's file, or that of an earlier command in which this file was opened and left with unsaved edits.
 * @param {string} own
 */
async function homeOf(own) {
  const [store, note] = [records(), `home of ${own}`];
  const usual = localStorage.getItem(note) ?? own;
  if (!store || !studio.path) return usual;
  /** @type {[StoredSession[], string[][]]} */
  const [sessions, keys] = await Promise.all([
    result(store.getAll(under("session"))),
    /** @type {Promise<string[][]>} */ (result(store.getAllKeys(under("session")))),
  ]);
  const unsaved = sessions
    .map((each, i) => ({ ...each, home: keys[i][1] }))
    .filter(({ work, saved }) => work.revision !== saved);
  const found = unsaved.find(({ home }) => home === usual) ?? unsaved.find(({ work }) => work.path === own);
  if (found && found.home !== usual) localStorage.setItem(note, found.home);
  return found?.home ?? usual;
}

/** Sessions, and what they use, are kept under this. */
export const file = await homeOf(studio.path || studio.folder);
