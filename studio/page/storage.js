// The browser keeps a session for each file, so a reload or a new server loses nothing.

import { studio } from "./api.js";
import { messageOf, toast } from "./dom.js";
import { session } from "./store.js";

const key = studio.path || studio.folder;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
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
/** @type {unknown[]} */
let kept = [];

/** @returns {Promise<Session | undefined>} */
export async function recall() {
  return database ? result(database.transaction("sessions").objectStore("sessions").get(key)) : undefined;
}

export function keep() {
  const now = [session.work, session.saved, session.stamps];
  if (!database || now.every((value, i) => value === kept[i])) return;
  kept = now;
  const steps = 30;
  const transaction = database.transaction("sessions", "readwrite");
  transaction.onabort = () => warn(transaction.error);
  const brief = { ...session, undo: session.undo.slice(-steps), redo: session.redo.slice(-steps) };
  transaction.objectStore("sessions").put(brief, key);
  // Left alone it would wait for this task to end, which a reload may not allow.
  transaction.commit();
}
