// The variations that a flame has and Flambeau does not. They are among an xform's extras, which edits leave alone.

import { ask } from "./api.js";
import { live } from "./controls.js";
import { element, part } from "./dom.js";
import { look, storedFlame } from "./store.js";

/**
 * The server's answers, by an xform's extras. One that is awaited is empty.
 * @type {Map<string, string[]>}
 */
const answers = new Map();

/** @param {Xform} xform */
const extrasOf = (xform) => String(xform.extras?.attributes ?? "");
/** @param {Flame} flame */
const xformsOf = (flame) => flame.layers.flatMap((layer) => [...layer.xforms, ...layer.finals, ...layer.backdrops]);

/**
 * The names of those in an xform of the chosen flame. For a flame that has just come there are none until the server
 * has answered, and the page is then updated again.
 * @param {Xform} xform
 */
export const unknownVariations = (xform) => answers.get(extrasOf(xform)) ?? [];

/** @param {Flame} flame */
async function learn(flame) {
  const keys = xformsOf(flame).map(extrasOf);
  const unasked = keys.filter((key) => key && !answers.has(key));
  if (!unasked.length) return;
  for (const key of unasked) answers.set(key, []);
  try {
    /** @type {string[][]} */
    const names = await ask("unknown", { flame });
    for (const [i, key] of keys.entries()) answers.set(key, names[i]);
    if (names.flat().length) look();
  } catch {
    // The preview says what is wrong with the flame or the server. The next edit asks again.
    for (const key of unasked) answers.delete(key);
  }
}

const list = new Intl.ListFormat("en-GB");
const note = Object.assign(element("p", { id: "unknown", hidden: true }), { role: "status" });
note.title = "It stays in the flame with its parameters, and is saved and copied with it.";
part("stage").append(
  live(note, () => {
    learn(storedFlame());
    const names = [...new Set(xformsOf(storedFlame()).flatMap(unknownVariations))];
    const text = names.length ? `Drawn without the unknown variation${names[1] ? "s" : ""} ${list.format(names)}` : "";
    if (text !== note.textContent) Object.assign(note, { textContent: text, hidden: !text });
  }),
);
