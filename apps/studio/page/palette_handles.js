// A lane of handles that slide along the palette, by pointer or by keys.

import { live } from "./controls.js";
import { attempt, box, element, follow } from "./dom.js";
import { settle } from "./store.js";
import { clamp } from "./tracks.js";

/**
 * @typedef {object} Lane
 * @property {() => { name: string, text: string, place: number, css: string }[]} handles
 * @property {() => number} chosen
 * @property {(index: number) => void} choose
 * @property {(place: number) => void} move The chosen one, in a run of changes.
 * @property {number} step What an arrow key moves it by.
 * @property {Record<string, () => unknown>} [keys] What other keys do to the chosen one.
 */

/** @param {HTMLElement} node @param {PointerEvent} event */
export function placeIn(node, { clientX }) {
  const { left, width } = node.getBoundingClientRect();
  return (clientX - left) / width;
}

/**
 * Until the pointer is released. A click alone moves nothing.
 * @param {HTMLElement} node @param {Lane} lane @param {PointerEvent} start
 */
export function dragChosen(node, lane, start) {
  const offset = lane.handles()[lane.chosen()].place - placeIn(node, start);
  let hasMoved = false;
  const move = (/** @type {PointerEvent} */ event) => {
    hasMoved ||= Math.abs(event.clientX - start.clientX) > 2;
    if (hasMoved) attempt(() => lane.move(clamp(placeIn(node, event) + offset, 0, 1)));
  };
  follow(start, move, settle);
  focusChosen(node, lane);
}

/** @param {HTMLElement} node @param {Lane} lane */
export const focusChosen = (node, lane) => node.querySelectorAll("button")[lane.chosen()]?.focus();

/** @param {Lane} lane @param {KeyboardEvent} event */
function actionOf(lane, { key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  const [{ place }, step] = [lane.handles()[lane.chosen()], lane.step * (shiftKey ? 10 : 1)];
  const [less, more] = [place - step, place + step];
  const to = { ArrowLeft: less, ArrowDown: less, ArrowRight: more, ArrowUp: more, Home: 0, End: 1 }[key];
  return to === undefined ? lane.keys?.[key] : () => lane.move(clamp(to, 0, 1));
}

/** @param {string} className @param {Lane} lane */
export function handleLane(className, lane) {
  const node = box(`lane ${className}`);
  const handle = (/** @type {number} */ index) => {
    const made = element("button", { type: "button", ariaValueMin: "0", ariaValueMax: "1" });
    made.setAttribute("role", "slider");
    made.onfocus = () => index === lane.chosen() || lane.choose(index);
    made.onpointerdown = (event) => {
      if (event.button) return;
      lane.choose(index);
      dragChosen(node, lane, event);
    };
    made.onkeydown = (event) => {
      lane.choose(index);
      const action = actionOf(lane, event);
      if (!action) return;
      event.preventDefault();
      attempt(action).then(settle);
    };
    return made;
  };
  let shown = "";
  return live(node, () => {
    const [handles, chosen] = [lane.handles(), lane.chosen()];
    const now = JSON.stringify([handles, chosen]);
    if (now === shown) return;
    shown = now;
    while (node.children.length < handles.length) node.append(handle(node.children.length));
    for (const [i, made] of node.querySelectorAll("button").entries()) {
      if (!handles[i]) made.remove();
      else {
        const { name, text, place, css } = handles[i];
        Object.assign(made, { ariaLabel: name, title: name, textContent: text, ariaValueNow: place.toFixed(3) });
        made.classList.toggle("picked", i === chosen);
        made.style.left = `${100 * clamp(place, 0, 1)}%`;
        made.style.setProperty("--own", css);
      }
    }
  });
}
