import { live, numberBox, section } from "./controls.js";
import { box, button, element, hint } from "./dom.js";
import { adjust, edit, layer, view } from "./store.js";
import { xformColor } from "./triangles.js";

/** A larger grid would be too slow to draw, so it shows the rows around the chosen xform. */
const mostCells = 2500;

/** @param {number} index */
function heading(index) {
  const made = element("th", {}, String(index + 1));
  made.style.color = xformColor(index);
  return made;
}

/** @param {number} from @param {number} to */
function cell(from, to) {
  const get = () => layer().xforms[from].xaos[to] ?? 1;
  /** @param {number} value */
  const set = (value) =>
    adjust((copy) => {
      const { xforms } = layer(copy);
      xforms[from].xaos = xforms.map((_, i) => (i === to ? Math.max(value, 0) : (xforms[from].xaos[i] ?? 1)));
    });
  const made = element("td", {}, numberBox(`From ${from + 1} to ${to + 1}`, { get, set }));
  return live(made, () => Object.assign(made, { className: get() === 0 ? "never" : get() === 1 ? "" : "changed" }));
}

function shownRows() {
  const all = [...layer().xforms.keys()];
  const rows = Math.ceil(mostCells / all.length);
  const first = Math.floor(Math.min(view.xform, all.length - 1) / rows) * rows;
  return all.slice(first, first + rows);
}

function build() {
  const all = [...layer().xforms.keys()];
  const rows = shownRows().map((from) => element("tr", {}, heading(from), ...all.map((to) => cell(from, to))));
  const table = element("table", {}, element("tr", {}, element("th", {}, "to"), ...all.map(heading)), ...rows);
  const reset = () => edit((copy) => layer(copy).xforms.map((each) => each.xaos.splice(0)));
  const help = hint(
    "Each number multiplies the chance that the column's xform follows the row's. 0 means never, and 1 is as usual.",
  );
  const more = rows.length < all.length ? [hint("For the other rows, choose one of their xforms.")] : [];
  return [section("Xaos", help, ...more, box("xaos", table), box("row", button("Reset", "Set all to 1", reset)))];
}

/** @type {Panel} */
export const xaosPanel = { title: "Xaos", structure: () => [layer().xforms.length, shownRows()[0]], build };
