// Palettes as tiles that show the flame. Only those in view exist, so thousands are as quick as a few.

import { live } from "./controls.js";
import { attempt, box, button, element, iconButton } from "./dom.js";
import { removeMine } from "./palette_collections.js";
import { colorsOf, paintColors } from "./palette_colors.js";
import { use } from "./palette_recipe.js";
import { recolored, tryPalette } from "./palette_trial.js";
import { isSettled, shownFlame, storedFlame, view } from "./store.js";
import { thumbnail } from "./thumbnails.js";
import { clamp } from "./tracks.js";

const [leastWidth, rowHeight, mostKept] = [108, 94, 400];

/**
 * Each remembers the `subject` that its picture is of.
 * @type {Map<ListedPalette, { node: HTMLElement, swatch: HTMLButtonElement, subject?: string }>}
 */
const tiles = new Map();
let subject = { of: /** @type {unknown[]} */ ([]), text: "" };

/** All that the tiles' pictures depend on. It holds still during a drag. */
function subjectNow() {
  const of = [storedFlame(), view.layer, view.solo];
  if (isSettled() && of.some((each, i) => each !== subject.of[i]))
    subject = { of, text: JSON.stringify([recolored(storedFlame(), []), view.solo]) };
  return subject.text;
}

/** @param {ListedPalette} listed */
function makeTile(listed) {
  const swatch = button("", listed.name, () => use(colorsOf(listed)), "swatch");
  const strip = element("canvas", { width: 256, height: 1 });
  paintColors(strip, colorsOf(listed));
  swatch.append(element("canvas", { width: 1, height: 1 }), strip, element("span", {}, listed.name));
  const node = box("cell", swatch);
  if (listed.id)
    node.append(
      Object.assign(
        iconButton("×", `Remove ${listed.name}`, () => removeMine(listed), "close"),
        { tabIndex: -1 },
      ),
    );
  return { node, swatch, subject: undefined };
}

/** @param {ListedPalette} listed */
function tileOf(listed) {
  const tile = tiles.get(listed) ?? makeTile(listed);
  tiles.delete(listed);
  tiles.set(listed, tile);
  if (tiles.size > mostKept) tiles.delete([...tiles.keys()][0]);
  const old = tile.swatch.querySelector("canvas");
  if (old && tile.subject !== subject.text) {
    const scale = devicePixelRatio < 1.5 ? 1 : 2;
    const picture = thumbnail(() => shownFlame(recolored(storedFlame(), colorsOf(listed))), 112 * scale, 63 * scale);
    // The old picture stays until the new one comes.
    picture.getContext("2d")?.drawImage(old, 0, 0, picture.width, picture.height);
    old.replaceWith(picture);
    tile.subject = subject.text;
  }
  return tile;
}

/**
 * Gives its node, and a way to move the keyboard into it.
 * @param {() => ListedPalette[]} listed It gives another list whenever anything in it changes.
 */
export function paletteGrid(listed) {
  const sheet = box("");
  const node = Object.assign(box("swatches", sheet), { ariaLabel: "Palettes", tabIndex: -1 });
  node.setAttribute("role", "group");
  /** @type {Map<Element, number>} */
  let placed = new Map();
  let [list, drawn, columns, active, hovered] = [listed(), subjectNow(), 1, 0, -1];

  function layOut() {
    columns = Math.max(Math.floor(node.clientWidth / leastWidth), 1);
    sheet.style.height = `${Math.ceil(list.length / columns) * rowHeight}px`;
    const first = Math.max(Math.floor(node.scrollTop / rowHeight) - 1, 0) * columns;
    const end = (Math.ceil((node.scrollTop + node.clientHeight) / rowHeight) + 1) * columns;
    const wanted = new Set([active, ...Array.from({ length: end - first }, (_, i) => first + i)]);
    placed = new Map();
    for (const i of [...wanted].filter((each) => each < list.length).sort((a, b) => a - b)) {
      const { node: cell, swatch } = tileOf(list[i]);
      const [left, top] = [`${(100 * (i % columns)) / columns}%`, `${Math.floor(i / columns) * rowHeight}px`];
      Object.assign(cell.style, { left, top, width: `${100 / columns}%`, height: `${rowHeight}px` });
      swatch.tabIndex = i === active ? 0 : -1;
      placed.set(cell, i);
    }
    // Those that stay are not touched, so that they keep the focus and the pointer.
    for (const cell of [...sheet.children]) if (!placed.has(cell)) cell.remove();
    for (const [i, cell] of [...placed.keys()].entries())
      if (sheet.children[i] !== cell) sheet.insertBefore(cell, sheet.children[i] ?? null);
  }

  /** @param {number} index */
  function moveTo(index) {
    if (!list.length) return;
    active = clamp(index, 0, list.length - 1);
    layOut();
    const { swatch } = tileOf(list[active]);
    swatch.focus({ preventScroll: true });
    swatch.scrollIntoView({ block: "nearest" });
    tryPalette(colorsOf(list[active]));
  }

  /** @param {Event} event */
  const indexOf = ({ target }) => placed.get((target instanceof Element && target.closest(".cell")) || node) ?? -1;
  /** @param {number} index */
  function hover(index) {
    if (index === hovered) return;
    hovered = index;
    tryPalette(list[index] && colorsOf(list[index]));
  }
  node.onpointermove = (event) => hover(indexOf(event));
  node.onpointerleave = () => hover(-1);
  node.onclick = (event) => {
    if (indexOf(event) >= 0) active = indexOf(event);
    layOut();
  };
  node.addEventListener("focusout", ({ relatedTarget }) => {
    // It also comes while a tile is being removed, when the page must not be redrawn.
    if (!(relatedTarget instanceof Node && node.contains(relatedTarget)))
      queueMicrotask(() => hovered < 0 && tryPalette());
  });
  node.onkeydown = (event) => {
    const page = columns * Math.floor(node.clientHeight / rowHeight);
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
    };
    const step = { ...steps, Home: -list.length, End: list.length }[event.key];
    const from = Math.max(indexOf(event), 0);
    if (step !== undefined) moveTo(from + step);
    else if (event.key === "Escape") tryPalette();
    else if (event.key !== "Delete") return;
    else if (list[from]?.id) attempt(() => removeMine(list[from]).then(() => moveTo(from)));
    event.preventDefault();
  };
  node.onscroll = layOut;
  new ResizeObserver(layOut).observe(node);
  live(node, () => {
    if (list === listed() && drawn === subjectNow()) return;
    if (list !== listed()) [active, hovered, node.scrollTop] = [0, -1, 0];
    [list, drawn] = [listed(), subjectNow()];
    layOut();
  });
  return { node, enter: () => moveTo(0) };
}
