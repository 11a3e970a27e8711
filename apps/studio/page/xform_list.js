// The list of a layer's xforms.

import { stagedName } from "./dialect.js";
import { attempt, box, element, follow } from "./dom.js";
import { chains } from "./outline.js";
import { redrawn } from "./redrawn.js";
import { renameIn } from "./rename.js";
import { choose, chosen, isChosen, lead, pick } from "./selection.js";
import { allXforms, edit, flame, isFinal, layer, view, xform } from "./store.js";
import { moveChosen } from "./structure.js";
import { xformColor, xformMark } from "./triangles.js";
import { copyChosen } from "./xform_clipboard.js";

/** @param {string} className @param {string} text */
const span = (className, text = "") => element("span", { className }, text);
const rows = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".xforms .chip")]);

/** @param {Xform} each */
function paletteColor({ color }) {
  const { colors } = layer().palette;
  const { r, g, b } = colors[Math.round(Math.max(Math.min(color, 1), 0) * (colors.length - 1))] ?? { r: 1, g: 1, b: 1 };
  return `rgb(${255 * r} ${255 * g} ${255 * b})`;
}

export function renameChosen() {
  const [row, index] = [rows()[view.xform], view.xform];
  if (row)
    renameIn(row, "Xform name", xform().name, (name) =>
      edit((copy) => Object.assign(allXforms(copy)[index], { name })),
    );
}

/** @param {PointerEvent} start @param {number} index @param {HTMLElement} row */
function dragRow(start, index, row) {
  // A finger scrolls the list.
  if (start.button !== 0 || start.pointerType === "touch") return;
  let before = -1;
  /** @param {PointerEvent} event */
  function move({ clientY }) {
    if (before < 0 && Math.abs(clientY - start.clientY) < 6) return;
    if (before < 0) lead(index);
    const all = rows();
    before = all.filter((each) => each.getBoundingClientRect().top + each.offsetHeight / 2 < clientY).length;
    for (const [i, each] of all.entries()) {
      each.classList.toggle("drop-above", i === before);
      each.classList.toggle("drop-below", i === before - 1 && before === all.length);
    }
    all[Math.min(before, all.length - 1)].scrollIntoView({ block: "nearest" });
    all[before - 1]?.scrollIntoView({ block: "nearest" });
  }
  follow(start, move, () => {
    for (const each of rows()) each.classList.remove("drop-above", "drop-below");
    if (before >= 0) attempt(() => moveChosen(before));
  });
  row.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionOf(event) {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  const way = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[key];
  const within = (/** @type {number} */ index) => Math.max(Math.min(index, allXforms().length), 0);
  if (way && (altKey || ctrlKey || metaKey))
    return () => moveChosen(within(way < 0 ? Math.min(...chosen()) + way : Math.max(...chosen()) + 1 + way));
  if (way) return () => pick(within(view.xform + way), { ctrlKey: false, metaKey: false, shiftKey });
  const all = () => choose([view.xform, ...allXforms().keys()]);
  return ctrlKey || metaKey ? { a: all, c: copyChosen }[key.toLowerCase()] : undefined;
}

/** @param {Xform} each @param {number} index */
function rowOf(each, index) {
  const names = each.variations.map((variation) => stagedName(variation, flame()));
  const parts = { dot: span("dot"), links: span("links"), weight: span("weight") };
  const badge = span("badge", xformMark(index));
  badge.style.background = xformColor(index);
  const title = span("title", each.name || names.join(" + ") || "empty");
  if (each.name) title.append(" ", span("quiet", names.join(" + ")));
  const row = element("button", { type: "button", className: "chip", title: names.join(" + ") });
  row.append(badge, parts.dot, title, parts.links, parts.weight);
  Object.assign(row, { role: "option", tabIndex: index === view.xform ? 0 : -1 });
  row.onclick = (event) => attempt(() => pick(index, event));
  row.ondblclick = ({ ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey || attempt(renameChosen);
  row.onpointerdown = (start) => dragRow(start, index, row);
  row.onkeydown = (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    attempt(action);
  };
  return { row, ...parts };
}

/** @param {ReturnType<typeof rowOf>[]} made */
function fill(made) {
  const all = allXforms();
  for (const [index, { row, dot, weight }] of made.entries()) {
    row.ariaSelected = String(isChosen(index));
    dot.style.color = paletteColor(all[index]);
    dot.classList.toggle("unseen", all[index].opacity === 0);
    dot.title = all[index].opacity === 0 ? "Not drawn: its opacity is 0" : "Its colour in the palette";
    weight.textContent = isFinal(index) ? "final" : String(Number(all[index].weight.toPrecision(3)));
  }
  for (const chain of chains()) {
    for (const [place, index] of chain.entries()) {
      const { links, weight } = made[index];
      const [from, to] = [chain[place - 1] + 1, chain[place + 1] + 1];
      links.textContent = chain.length > 1 ? `${from ? `${from}→` : ""}•${to ? `→${to}` : ""}` : "";
      links.title = `Linked: ${chain.map((each) => each + 1).join(" → ")}`;
      weight.classList.toggle("idle", place > 0);
      weight.title = place > 0 ? `The weight of xform ${chain[0] + 1} counts for its chain` : "Weight";
    }
  }
}

export const listStructure = () =>
  allXforms().map((each) => [each.name, each.variations.map(({ name, stage }) => [name, stage])]);

export function xformList() {
  const made = allXforms().map(rowOf);
  const list = box("chips xforms", ...made.map(({ row }) => row));
  Object.assign(list, { role: "listbox", ariaLabel: "Xforms", ariaMultiSelectable: "true" });
  const hadFocus = document.activeElement?.matches(".xforms .chip");
  // Once it is on the page.
  queueMicrotask(() => {
    if (!list.isConnected) return;
    const { row } = made[view.xform];
    const top = Math.min(list.scrollTop, row.offsetTop);
    list.scrollTop = Math.max(top, row.offsetTop + row.offsetHeight - list.clientHeight);
    if (hadFocus) row.focus({ preventScroll: true });
  });
  const looks = () => allXforms().map((each) => [each.weight, each.opacity === 0, paletteColor(each)]);
  return redrawn(
    list,
    () => [chosen(), chains(), looks()],
    () => fill(made),
  );
}
