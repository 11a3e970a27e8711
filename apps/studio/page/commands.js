// The keyboard's shortcuts.

import { attempt, button, finishTyping } from "./dom.js";

/** @type {Map<string, { action: () => unknown, applies: () => boolean, repeats: boolean }[]>} */
const keys = new Map();

/**
 * Of those for one key that apply, the one that was added last runs.
 * @param {string} key Such as "Ctrl+Shift+S". @param {() => unknown} action
 * @param {{ applies?: () => boolean, repeats?: boolean }} options It `repeats` while its key is held.
 */
export function shortcut(key, action, { applies = () => true, repeats = false } = {}) {
  keys.set(key.toLowerCase(), [{ action, applies, repeats }, ...(keys.get(key.toLowerCase()) ?? [])]);
}

/**
 * A button with a shortcut.
 * @param {string} label @param {string} title @param {string} key @param {() => unknown} action
 */
export function command(label, title, key, action, className = "") {
  shortcut(key, action, { repeats: /^Ctrl.*Z$/.test(key) });
  return button(label, `${title} (${key})`, action, className);
}

/**
 * Whether keys and the clipboard belong to a field or a dialog.
 * @param {Event} event
 */
export const isTyping = ({ target }) =>
  document.querySelector("dialog") !== null ||
  (target instanceof Element && target.matches("select, input:not([type=range], [type=checkbox], [type=color])"));

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.shiftKey ? "shift+" : ""}${event.key?.toLowerCase()}`;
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
