// The keyboard's shortcuts.

import { attempt, box, button, element, finishTyping, openDialog } from "./dom.js";

/** @type {Map<string, { action: () => unknown, applies: () => boolean, repeats: boolean, title: string, key: string }[]>} */
const keys = new Map();

/**
 * Of those for one key that apply, the one that was added last runs.
 * @param {string} key Such as "Ctrl+Shift+S". @param {() => unknown} action
 * @param {{ applies?: () => boolean, repeats?: boolean, title?: string }} options It `repeats` while its key is held.
 * One with a `title` is in the list of keys.
 */
export function shortcut(key, action, { applies = () => true, repeats = false, title = "" } = {}) {
  keys.set(key.toLowerCase(), [{ action, applies, repeats, title, key }, ...(keys.get(key.toLowerCase()) ?? [])]);
}

/**
 * A button with a shortcut.
 * @param {string} label @param {string} title @param {string} key @param {() => unknown} action
 */
export function command(label, title, key, action, className = "") {
  shortcut(key, action, { title: title.replace(/\. .*/, ""), repeats: /^Ctrl.*Z$/.test(key) });
  return button(label, `${title} (${key})`, action, className);
}

export function listKeys() {
  const all = [...keys.values()].flat().filter(({ title }) => title);
  const rows = [...new Set(all.map(({ title }) => title))].map((title) => {
    const own = all.filter((each) => each.title === title).map(({ key }) => element("kbd", {}, key.trim() || "Space"));
    return box("row", element("span", { className: "gap" }, title), ...own);
  });
  openDialog("Keys", "large shortcuts", box("columns", ...rows));
}

/**
 * Whether keys and the clipboard belong to a field or a dialog.
 * @param {Event} event
 */
export const isTyping = ({ target }) =>
  document.querySelector("dialog") !== null ||
  (target instanceof Element &&
    target.matches("select, textarea, input:not([type=range], [type=checkbox], [type=color])"));

/** @param {KeyboardEvent} event */
function onKey(event) {
  // Which signs need Shift depends on the keyboard.
  const isShifted = event.shiftKey && !/^[?/[\]]$/.test(event.key);
  const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${isShifted ? "shift+" : ""}${event.key?.toLowerCase()}`;
  const found = keys.get(key)?.find(({ applies }) => applies());
  // A number's field has no history worth keeping apart.
  const isOurs = !document.querySelector("dialog") && /^ctrl\+(shift\+)?[szyoe]$/.test(key);
  if (
    !found ||
    event.defaultPrevented ||
    event.altKey ||
    (isTyping(event) && !isOurs) ||
    (key === "ctrl+c" && getSelection()?.toString())
  )
    return;
  if (
    key === " " &&
    event.target instanceof Element &&
    event.target.matches("button, summary, [type=checkbox], [type=color]")
  )
    return;
  event.preventDefault();
  if (event.repeat && !found.repeats) return;
  if (event.target instanceof HTMLInputElement) finishTyping();
  attempt(found.action);
}

addEventListener("keydown", onKey);
