// The panels on either side of the picture.

import { pressed } from "./controls.js";
import { box, button, part } from "./dom.js";
import { look, view } from "./store.js";

/** @type {WeakMap<Element, string>} */
const built = new WeakMap();
/** @type {WeakMap<Element, string | undefined>} */
const titles = new WeakMap();

/**
 * The reader's place and the keyboard's focus stay.
 * @param {HTMLElement} holder @param {Panel | undefined} panel
 */
export function showPanel(holder, panel) {
  const structure = JSON.stringify([panel?.title, panel?.structure()]);
  if (structure === built.get(holder)) return;
  built.set(holder, structure);
  const scrollers = () => [holder, ...holder.querySelectorAll(".scrolls, .chips")];
  const isSame = titles.get(holder) === panel?.title;
  const offsets = isSame ? scrollers().map((each) => each.scrollTop) : [0];
  titles.set(holder, panel?.title);
  const nameOf = (/** @type {Element | null} */ each) => each?.ariaLabel ?? each?.textContent;
  const focused = nameOf(holder.querySelector("button:focus"));
  holder.replaceChildren(...(panel?.build() ?? []));
  for (const [i, each] of scrollers().entries()) each.scrollTop = offsets[i] ?? 0;
  holder.querySelector(".chip[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  holder.scrollTop = offsets[0];
  [...holder.querySelectorAll("button")].find((each) => nameOf(each) === focused)?.focus({ preventScroll: true });
}

/** @param {Element | null} nav @param {"tab" | "drawer"} key @param {Panel[]} panels */
export function addTabs(nav, key, panels) {
  nav?.append(
    ...panels.map(({ title }) =>
      pressed(
        button(title, "", () => look({ [key]: title })),
        () => view[key] === title,
      ),
    ),
  );
}

/**
 * Its sections stand side by side where there is room.
 * @param {Panel} panel @returns {Panel}
 */
export const inColumns = (panel) => ({ ...panel, build: () => [box("columns", ...panel.build())] });

/**
 * Shows a panel on the right, and takes the keyboard there.
 * @param {string} tab
 */
export function turnTo(tab) {
  look({ tab });
  part("panel").focus();
}
