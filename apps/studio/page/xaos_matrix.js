// Xaos as a heat map whose cells can be typed in. A row is where a point has been, and a column where it may go.

import { attempt, box, element } from "./dom.js";
import { redrawn } from "./redrawn.js";
import { chosen, isChosen, lead, pick } from "./selection.js";
import { layer, view } from "./store.js";
import { xformColor } from "./triangles.js";
import { allIndices, chancesAfter, setXaos, toggleXaos, xaosAt, xaosRows } from "./xaos.js";

/** A larger grid would be too slow to draw, so it shows the rows around the chosen xform. */
const mostCells = 2500;

export function shownRows() {
  const all = allIndices();
  const rows = Math.ceil(mostCells / all.length);
  const first = Math.floor(Math.min(view.xform, all.length - 1) / rows) * rows;
  return all.slice(first, first + rows);
}

/**
 * Dark for 0 and grey for 1. It goes towards blue below that, and towards orange above.
 * @param {number} value
 */
function heat(value) {
  const strength = Math.min(Math.abs(Math.log10(value)), 1);
  if (value === 0 || value === 1) return "";
  return value < 1 ? `hsl(212 55% ${40 - 14 * strength}%)` : `hsl(25 ${50 + 40 * strength}% ${33 + 12 * strength}%)`;
}

/** @param {number} index @param {string} className */
function heading(index, className) {
  const made = element("button", { type: "button", className, tabIndex: -1, ariaLabel: `Choose xform ${index + 1}` });
  made.append(String(index + 1));
  made.style.color = xformColor(index);
  made.onclick = (event) => attempt(() => pick(index, event));
  return made;
}

/** @param {number} from @param {number} to */
function describe(from, to) {
  const chance = Number((100 * chancesAfter(from)[to]).toPrecision(2));
  return `${from + 1} → ${to + 1}: × ${xaosAt(from, to)}, ${chance ? `${chance}% of the time` : "never"}`;
}

export function xaosMatrix() {
  const [rows, columns] = [shownRows(), allIndices()];
  const usual = "From a row to a column: 0 is never, and 1 as usual.";
  const readout = element("p", { className: "hint readout" }, usual);
  /** The cell that Tab reaches is in this column, and in the chosen xform's row. */
  let column = 0;

  /** @param {KeyboardEvent} event @param {number} from @param {number} to @param {() => void} commit */
  function onKey(event, from, to, commit) {
    const go = (/** @type {number} */ down, /** @type {number} */ right) => () =>
      cells[from - rows[0] + down]?.[to + right]?.focus();
    const action = {
      ArrowUp: go(-1, 0),
      ArrowDown: go(1, 0),
      ArrowLeft: go(0, -1),
      ArrowRight: go(0, 1),
      Home: go(0, -to),
      End: go(0, columns.length - 1 - to),
      Enter: () => {},
      " ": () => toggleXaos(from, to),
      r: () => setXaos([from], columns, xaosAt(from, to)),
      c: () => setXaos(columns, [to], xaosAt(from, to)),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    commit();
    action();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  }

  /** @param {number} from @param {number} to */
  function cell(from, to) {
    const input = element("input", { type: "number", step: "any", ariaLabel: `From ${from + 1} to ${to + 1}` });
    const tell = () => readout.replaceChildren(describe(from, to));
    function commit() {
      if (!input.classList.contains("typed")) return;
      input.classList.remove("typed");
      if (Number.isFinite(input.valueAsNumber)) setXaos([from], [to], input.valueAsNumber);
      show(input, from, to);
      tell();
    }
    input.oninput = () => input.classList.add("typed");
    input.onblur = commit;
    input.onfocus = () => {
      column = to;
      input.select();
      lead(from);
      tell();
    };
    input.onpointerenter = input.onkeyup = tell;
    input.ondblclick = () => {
      toggleXaos(from, to);
      tell();
    };
    input.onkeydown = (event) => onKey(event, from, to, commit);
    return input;
  }

  /** @param {HTMLInputElement} input @param {number} from @param {number} to */
  function show(input, from, to) {
    const text = String(Number(xaosAt(from, to).toPrecision(4)));
    if (!input.classList.contains("typed") && input.value !== text) input.value = text;
  }

  const cells = rows.map((from) => columns.map((to) => cell(from, to)));
  const [tops, sides] = [columns.map((to) => heading(to, "to")), rows.map((from) => heading(from, "from"))];
  const grid = box("matrix", box("corner"), ...tops, ...cells.flatMap((row, i) => [sides[i], ...row]));
  grid.style.setProperty("--count", String(columns.length));
  new ResizeObserver(() => grid.classList.toggle("dense", grid.clientWidth < 22 * (columns.length + 1))).observe(grid);
  grid.onpointerleave = () => grid.contains(document.activeElement) || readout.replaceChildren(usual);

  function draw() {
    const entry = rows.includes(view.xform) ? view.xform : rows[0];
    for (const to of columns) tops[to].ariaPressed = String(isChosen(to));
    for (const [i, from] of rows.entries()) {
      sides[i].ariaPressed = String(isChosen(from));
      sides[i].classList.toggle("stuck", !chancesAfter(from).some(Boolean));
      sides[i].title = sides[i].matches(".stuck") ? "Nothing may follow it, so xform 1 does" : "";
      for (const [to, input] of cells[i].entries()) {
        show(input, from, to);
        input.style.backgroundColor = heat(xaosAt(from, to));
        input.classList.toggle("never", xaosAt(from, to) === 0);
        input.classList.toggle("crossed", isChosen(from) || isChosen(to));
        input.tabIndex = from === entry && to === column ? 0 : -1;
      }
    }
  }
  const basis = () => [xaosRows(), chosen(), column, layer().xforms.map(({ weight }) => weight > 0)];
  return [readout, box("xaos", redrawn(grid, basis, draw))];
}
