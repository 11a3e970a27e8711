// What the library finds in a flame's structure. It is asked again only when what that rests on has changed.

import { ask } from "./api.js";
import { attempt } from "./dom.js";
import { layer, look, storedFlame } from "./store.js";

/**
 * Gives the last answer, or none if there is nothing to ask.
 * @template {object} From @param {string} route @param {(from: From) => object | false} questionOf
 */
function remembered(route, questionOf) {
  const last = { from: {}, text: "false", answer: /** @type {never[]} */ ([]) };
  return (/** @type {From} */ from) => {
    if (from === last.from) return last.answer;
    const question = questionOf(from);
    const text = JSON.stringify(question);
    if (!question) last.answer = [];
    if (question && text !== last.text) {
      attempt(async () => {
        const answer = await ask(route, question);
        if (last.text !== text) return;
        last.answer = answer;
        look();
      });
    }
    return Object.assign(last, { from, text }).answer;
  };
}

const chainsIn = remembered(
  "chains",
  (/** @type {Layer} */ { xforms }) =>
    xforms.some(({ xaos }) => xaos.includes(0)) && {
      xforms: xforms.map(({ xaos, opacity }) => ({ xaos, opacity: Math.sign(opacity) })),
    },
);

/**
 * Of the chosen layer. Each xform is in one, most of them alone.
 * @returns {number[][]}
 */
export function chains() {
  const own = layer(storedFlame());
  const found = chainsIn(own);
  return found.flat().length === own.xforms.length ? found : own.xforms.map((_, index) => [index]);
}

const parkedIn = remembered(
  "parked_layers",
  (/** @type {Flame} */ { extras: { elements } }) =>
    elements.some((xml) => xml.startsWith("<layer")) && { extras: { elements } },
);

/**
 * The names of those that the file has switched off.
 * @returns {string[]}
 */
export const parkedLayers = () => parkedIn(storedFlame());
