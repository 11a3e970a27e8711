// What the browser keeps for this port. A key is a list, whose first item says what kind of record it has.

import { studio } from "./api.js";
import { messageOf, toast } from "./dom.js";

/** Sessions, and what they use, are kept under this. */
export const file = studio.path || studio.folder;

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
