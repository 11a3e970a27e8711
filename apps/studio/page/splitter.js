// Bars that resize the panels. The browser remembers their sizes.

import { element, follow } from "./dom.js";

/**
 * It sets the size in the CSS variable of that `name`. A double click or Enter brings back the usual one.
 * @param {string} name @param {string} label @param {() => HTMLElement | null} panel
 * @param {"left" | "right" | "top"} edge The panel's edge on which it lies.
 */
export function splitter(name, label, panel, edge) {
  const isFlat = edge === "top";
  const outwards = edge === "right" ? 1 : -1;
  const bar = element("div", { className: `splitter ${edge}`, tabIndex: 0, ariaLabel: label });
  bar.setAttribute("role", "separator");
  bar.ariaOrientation = isFlat ? "horizontal" : "vertical";
  const size = () => (isFlat ? panel()?.offsetHeight : panel()?.offsetWidth) ?? 0;
  /** @param {string} length In CSS, or empty. The style sheet keeps it within the window. */
  function resize(length) {
    document.body.style.setProperty(`--${name}`, length);
    localStorage.setItem(`size ${name}`, length);
    bar.ariaValueNow = String(size());
  }
  document.body.style.setProperty(`--${name}`, localStorage.getItem(`size ${name}`));
  bar.onpointerdown = (start) => {
    const along = (/** @type {PointerEvent} */ event) => outwards * (isFlat ? event.clientY : event.clientX);
    const grip = size() - along(start);
    follow(
      start,
      (event) => resize(`${grip + along(event)}px`),
      () => {},
    );
  };
  bar.ondblclick = () => resize("");
  bar.onkeydown = (event) => {
    if (event.key === "Enter") resize("");
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    resize(`${size() + 32 * direction * outwards}px`);
  };
  return bar;
}
