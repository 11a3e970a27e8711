// The browser keeps a session for each file, so a reload or a new server loses nothing.

import { studio } from "./api.js";
import { attempt, messageOf, toast } from "./dom.js";
import { session, settle } from "./store.js";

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

const essentials = () => [session.work, session.saved, session.stamps];
const otherTabs = new BroadcastChannel(key);
/** Whether another tab has kept something since this one did. */
let isBehind = false;

/** Takes up the stored session, and says whether there was one. */
export async function recall() {
  const stored = database && (await result(database.transaction("sessions").objectStore("sessions").get(key)));
  if (!stored) return false;
  Object.assign(session, stored);
  [kept, isBehind] = [essentials(), false];
  return true;
}

export function keep() {
  const now = essentials();
  const isUntouched = !session.undo.length && !session.redo.length && !Object.values(session.stamps).some(Boolean);
  if (!database || isUntouched || now.every((value, i) => value === kept[i])) return;
  [kept, isBehind] = [now, false];
  const steps = 30;
  const transaction = database.transaction("sessions", "readwrite");
  transaction.onabort = () => warn(transaction.error);
  transaction.oncomplete = () => otherTabs.postMessage("kept");
  const brief = { ...session, undo: session.undo.slice(-steps), redo: session.redo.slice(-steps) };
  transaction.objectStore("sessions").put(brief, key);
  // Left alone it would wait for this task to end, which a reload may not allow.
  transaction.commit();
}

otherTabs.onmessage = () => {
  isBehind = true;
};
addEventListener("focus", () => isBehind && attempt(() => recall().then(settle)));
