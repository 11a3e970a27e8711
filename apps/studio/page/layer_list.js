// The flame's layers.

import { shortcut } from "./commands.js";
import { enabled, live, numberBox, pressed, section } from "./controls.js";
import { box, button, element, iconButton, shape } from "./dom.js";
import { parkedLayers } from "./outline.js";
import { renameIn } from "./rename.js";
import { edit, flame, layer, look, member, view } from "./store.js";
import { addLayer, restructure } from "./structure.js";

/** @param {Layer} each */
export const isHidden = (each) => each.density === 0;
/** @param {Layer} each @param {number} index */
export const titleOf = (each, index) => each.name || `Layer ${index + 1}`;

/** @param {string} name @param {() => unknown} action */
function eye(name, action) {
  const made = iconButton("", name, action, "eye");
  const outline = shape("path", { d: "M1 8Q8 -1 15 8Q8 17 1 8Z" });
  made.append(shape("svg", { viewBox: "0 0 16 16" }, outline, shape("circle", { cx: 8, cy: 8, r: 2.2 })));
  return made;
}

function rename() {
  const [row, index] = [document.querySelector(".layers [aria-current=true] .title"), view.layer];
  if (row instanceof HTMLElement)
    renameIn(row, "Layer name", layer().name, (name) => edit((copy) => Object.assign(copy.layers[index], { name })));
}

const applies = () => Boolean(document.activeElement?.closest(".layer[aria-current=true]"));
shortcut("F2", rename, { applies });
shortcut("Delete", () => flame().layers.length > 1 && restructure("remove_layer"), { applies });

/** @param {Layer} each @param {number} index */
function rowOf(each, index) {
  const own = (/** @type {Flame} */ of = flame()) => of.layers[index];
  const flip = () => restructure("show_layer", { which: index, shown: isHidden(own()) });
  const open = () => index !== view.layer && look({ layer: index, xform: 0, solo: -1 });
  const title = button(titleOf(each, index), "Edit this layer; a double click renames it", open, "title");
  title.ondblclick = rename;
  const weight = numberBox(`Weight of layer ${index + 1}`, member(own, "weight"));
  weight.title = "Weight: how bright it is";
  const row = box(
    "layer",
    pressed(eye(`Show layer ${index + 1}`, flip), () => !isHidden(own())),
    title,
    weight,
  );
  row.ariaCurrent = String(index === view.layer);
  return live(row, () => row.classList.toggle("off", isHidden(own())));
}

/** @param {string} name @param {number} index */
function parkedRow(name, index) {
  const title = name || "Hidden layer";
  const show = eye(`Show ${title}`, () => restructure("unpark_layer", { which: index }));
  return box("layer off", show, element("span", { className: "title", title: "Show it to edit it" }, title));
}

/** A lone layer needs no list, unless it has something to show. */
const isListed = () => flame().layers.length + parkedLayers().length > 1 || layer().name !== "" || layer().weight !== 1;

export const layersStructure = () => [flame().layers.map(({ name }) => name), parkedLayers(), isListed()];

export function layersSection() {
  /** @param {string} verb @param {string} title @param {() => unknown} action */
  const tool = (verb, title, action) => Object.assign(button(verb, title, action), { ariaLabel: `${verb} layer` });
  const tools = [
    tool("Add", "Add a layer: more xforms, with a palette of their own, in the same picture", addLayer),
    tool("Duplicate", "Add a copy of this layer", () => restructure("duplicate_layer")),
  ];
  const made = section("Layers", box("toolset", ...tools));
  made.className = "layers";
  if (!isListed()) return made;
  const remove = tool("Delete", "Delete this layer", () => restructure("remove_layer"));
  tools[1].after(
    tool("Rename", "Rename this layer", rename),
    enabled(remove, () => flame().layers.length > 1),
  );
  made.append(box("rows", ...flame().layers.map(rowOf), ...parkedLayers().map(parkedRow)));
  return made;
}
