// Xforms travel through the system's clipboard as a small flame, so they reach other tabs and other studios.

import { ask, studio } from "./api.js";
import { isTyping } from "./commands.js";
import { attempt, toast } from "./dom.js";
import { chosen } from "./selection.js";
import { storedFlame, view } from "./store.js";
import { restructure } from "./structure.js";

/**
 * What is on its way to the clipboard.
 * @type {Promise<string> | undefined}
 */
let coming;

export async function copyChosen() {
  const xforms = chosen();
  coming = ask("copy_xforms", { flame: storedFlame(), layer: view.layer, xforms });
  try {
    await navigator.clipboard.writeText(await coming);
  } finally {
    coming = undefined;
  }
  toast(xforms.length > 1 ? `${xforms.length} xforms are on the clipboard.` : "The xform is on the clipboard.");
}

/** @param {string | Promise<string>} text */
const pasteText = (text) =>
  restructure(
    "paste_xforms",
    Promise.resolve(text).then((own) => ({ text: own })),
  );

/** A whole flame gives all its xforms. */
export const pasteXforms = () => pasteText(coming ?? navigator.clipboard.readText());

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (isTyping(event)) return;
  if (!coming && !text.includes(`name="${studio.clip_name}"`)) return;
  event.stopImmediatePropagation();
  const own = coming ?? text;
  attempt(() => pasteText(own));
}

// Before the listener that takes any text for a whole flame.
document.addEventListener("paste", onPaste, { capture: true });
