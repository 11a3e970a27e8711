// Controls that are made from the library's declarations of its settings.

import { studio } from "./api.js";
import { field, menu, numberBox, slider, textBox, toggle } from "./controls.js";
import { element } from "./dom.js";
import { fileControl } from "./file_control.js";
import { degrees, logarithmic, xformPath } from "./paths.js";
import { adjust, flame, layer, view, xform } from "./store.js";

/** @param {Setting} setting */
const levelOf = ({ path }) => (path.includes(".") ? path.slice(0, path.indexOf(".")) : "flame");

/**
 * A setting, the part of a flame that has it, and how the paths of that part begin.
 * @typedef {Setting & { owner: (of: Flame) => object, start: () => string }} Owned
 */

/** How the paths of the chosen xform begin. */
export const xformStart = () => `${xformPath(flame(), view.layer, view.xform)}.`;

/** @type {Record<string, Pick<Owned, "owner" | "start">>} */
const owners = {
  flame: { owner: (of) => of, start: () => "" },
  layers: { owner: layer, start: () => `layers.${view.layer}.` },
  xforms: { owner: xform, start: xformStart },
};

/** Those of the flame, and of the chosen layer and xform. */
const settings = studio.schema
  .filter((each) => levelOf(each) in owners)
  .map((each) => ({ ...each, ...owners[levelOf(each)] }));

/** @param {Owned} setting */
function pathsOf({ path, type, start }) {
  const own = start() + path.slice(path.lastIndexOf(".") + 1);
  return type === "color" ? ["r", "g", "b"].map((part) => `${own}.${part}`) : [own];
}

/**
 * The record that holds the setting.
 * @param {Owned} setting @param {Flame} of @returns {Record<string, unknown>}
 */
const holder = ({ members, owner }, of) =>
  members.slice(0, -1).reduce((part, name) => Reflect.get(part, name), Object(owner(of)));

/** @param {Setting} setting */
const memberOf = ({ members }) => members[members.length - 1];

/** @template T @param {Owned} setting @returns {Binding<T>} */
const bindingOf = (setting) => ({
  // JSON has no infinity.
  get: () => /** @type {T} */ (holder(setting, flame())[memberOf(setting)] ?? setting.usual),
  set: (value) => adjust((copy) => Object.assign(holder(setting, copy), { [memberOf(setting)]: value })),
  paths: setting.moves ? () => pathsOf(setting) : undefined,
});

/** @param {Binding<Color>} color @returns {Binding<string>} */
const asHex = (color) => ({
  paths: color.paths,
  get() {
    const { r, g, b } = color.get();
    const byte = (/** @type {number} */ level) => Math.round(255 * Math.max(Math.min(level, 1), 0)).toString(16);
    return `#${[r, g, b].map((level) => byte(level).padStart(2, "0")).join("")}`;
  },
  set(hex) {
    const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
    color.set({ ...color.get(), r, g, b });
  },
});

/** @param {Owned} setting @param {string} label */
function numberControl(setting, label) {
  const { description, low, high, scale, usual, type } = setting;
  /** @type {Binding<number>} */
  const own = bindingOf(setting);
  const whole = type === "integer";
  if (!setting.label) return field(label, description, numberBox(label, own, whole));
  const factor = scale === degrees ? 180 / Math.PI : 1;
  const shown = {
    ...own,
    get: () => own.get() * factor,
    set: (/** @type {number} */ value) => own.set(value / factor),
  };
  const title = scale === degrees ? description.replace("radians", "degrees") : description;
  return slider(label, title, shown, { low, high, usual: Number(usual), whole, logarithmic: scale === logarithmic });
}

/** @param {Owned} setting @param {string} label */
function choiceControl(setting, label) {
  /** @type {Binding<number | boolean>} */
  const own = bindingOf(setting);
  /** @type {Binding<number>} */
  const index = {
    get: () => Number(own.get()),
    set: (value) => own.set(typeof own.get() === "boolean" ? Boolean(value) : value),
  };
  return field(label, setting.description, menu(label, setting.choices, index));
}

/** @param {Owned} setting @param {string} label */
function imageControl(setting, label) {
  /** @type {Binding<string>} */
  const name = bindingOf(setting);
  const set = (/** @type {Flame} */ copy, /** @type {string} */ image) =>
    Object.assign(holder(setting, copy), { image });
  return fileControl(label, setting.description, { get: name.get, set });
}

/**
 * The name of its group, if its path begins with that.
 * @param {Setting} setting
 */
const groupOf = ({ path, members }) =>
  members.length > 1 && path.slice(path.lastIndexOf(".") + 1).startsWith(`${members[0]}_`) ? members[0] : "";

/** @param {Owned} setting @param {string} label */
function controlOf(setting, label) {
  const { type, description } = setting;
  if (type === "boolean") return toggle(label, description, bindingOf(setting));
  if (type === "choice") return choiceControl(setting, label);
  if (type === "color") return textBox(label, description, asHex(bindingOf(setting)), "color");
  if (memberOf(setting) === "image") return imageControl(setting, label);
  return type === "text" ? textBox(label, description, bindingOf(setting)) : numberControl(setting, label);
}

/** @param {Owned} setting */
const labelled = (setting) =>
  controlOf(setting, setting.label || setting.path.slice(setting.path.lastIndexOf(".") + 1));

/** @param {string} name The section that their declarations give. */
export const controlsIn = (name) => settings.filter((each) => each.section === name).map(labelled);

/** @param {"lamps" | "materials"} list @param {number} index */
export const controlsOfItem = (list, index) =>
  studio.schema
    .filter(({ path }) => path.startsWith(`${list}.0.`))
    .map((each) => labelled({ ...each, owner: (of) => of[list][index], start: () => `${list}.${index}.` }));

/**
 * Its content is made when it is first opened.
 * @param {string} title @param {() => Node[]} build
 */
function folded(title, build) {
  const details = element("details", {}, element("summary", {}, title));
  details.addEventListener("toggle", () => details.append(...build()), { once: true });
  return details;
}

/** The groups that the panels fold away by name, with their titles. */
const groups = new Map(
  Object.entries({
    antialias: "Jitter",
    backdrop: "Backdrop",
    bokeh: "Bokeh",
    depth_map: "Depth map",
    field: "Weighting field",
    focus: "Focus",
    glints: "Glints",
    gradient_map: "Gradient map",
    mirror: "Symmetry",
    occlusion: "Occlusion",
    post_blur: "Post blur",
    shadows: "Shadow",
    stereo: "Stereo",
    tint: "Tint",
  }),
);

/**
 * Those of its settings that have no control of their own.
 * @param {string} group
 */
export const groupSettings = (group) =>
  folded(`${groups.get(group)} settings`, () =>
    settings.filter((each) => groupOf(each) === group && !each.section).map((each) => controlOf(each, memberOf(each))),
  );

/**
 * The settings that are nowhere else.
 * @param {"flame" | "xforms"} level
 */
export function moreSettings(level) {
  // The size, the centre, affines and xaos are edited in other ways.
  const isLeft = (/** @type {Setting} */ each) =>
    levelOf(each) === level && !each.section && each.type !== "numbers" && !/^(width|height|center_.)$/.test(each.path);
  const build = () => settings.filter((each) => isLeft(each) && !groups.has(groupOf(each))).map(labelled);
  return element("section", {}, folded("More settings", build));
}
