// Controls that are made from the library's declarations of its settings.

import { studio } from "./api.js";
import { field, menu, numberBox, slider, textBox, toggle } from "./controls.js";
import { element } from "./dom.js";
import { adjust, flame, xform } from "./store.js";

const [logarithmic, degrees] = [1, 2];

/** @param {Setting} setting */
const levelOf = ({ path }) => (path.includes(".") ? path.slice(0, path.indexOf(".")) : "flame");

/**
 * The record that holds the setting.
 * @param {Setting} setting @param {Flame} of @returns {Record<string, unknown>}
 */
function holder(setting, of) {
  const owner = levelOf(setting) === "xforms" ? xform(of) : of;
  return setting.members.slice(0, -1).reduce((part, name) => Reflect.get(part, name), Object(owner));
}

/**
 * A flame from a stored session may lack a setting, and then has its default.
 * @template T @param {Setting} setting @returns {Binding<T>}
 */
function bindingOf(setting) {
  const name = setting.members[setting.members.length - 1];
  const blank = setting.path.startsWith("xforms.") ? studio.blank.layers[0].xforms[0] : {};
  return {
    get: () => /** @type {T} */ (holder(setting, flame())[name] ?? Reflect.get(blank, name) ?? setting.usual),
    set: (value) => adjust((copy) => Object.assign(holder(setting, copy), { [name]: value })),
  };
}

/** @param {Binding<Color>} color @returns {Binding<string>} */
const asHex = (color) => ({
  get() {
    const { r, g, b } = color.get();
    const byte = (/** @type {number} */ level) => Math.round(255 * Math.min(level, 1)).toString(16);
    return `#${[r, g, b].map((level) => byte(level).padStart(2, "0")).join("")}`;
  },
  set(hex) {
    const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
    color.set({ ...color.get(), r, g, b });
  },
});

/** @param {Setting} setting @param {string} label */
function numberControl(setting, label) {
  const { description, low, high, scale, usual, type } = setting;
  /** @type {Binding<number>} */
  const own = bindingOf(setting);
  const whole = type === "integer";
  if (!setting.label) return field(label, description, numberBox(label, own, whole));
  const factor = scale === degrees ? 180 / Math.PI : 1;
  const shown = { get: () => own.get() * factor, set: (/** @type {number} */ value) => own.set(value / factor) };
  const title = scale === degrees ? description.replace("radians", "degrees") : description;
  return slider(label, title, shown, { low, high, usual: Number(usual), whole, logarithmic: scale === logarithmic });
}

/** @param {Setting} setting */
function choiceControl(setting) {
  /** @type {Binding<number | boolean>} */
  const own = bindingOf(setting);
  /** @type {Binding<number>} */
  const index = {
    get: () => Number(own.get()),
    set: (value) => own.set(typeof own.get() === "boolean" ? Boolean(value) : value),
  };
  const label = setting.label || setting.path;
  return field(label, setting.description, menu(label, setting.choices, index));
}

/** @param {Setting} setting */
function controlOf(setting) {
  const { type, description } = setting;
  const label = setting.label || setting.path.slice(setting.path.lastIndexOf(".") + 1);
  if (type === "boolean") return toggle(label, description, bindingOf(setting));
  if (type === "choice") return choiceControl(setting);
  if (type === "color") return textBox(label, description, asHex(bindingOf(setting)), "color");
  return type === "text" ? textBox(label, description, bindingOf(setting)) : numberControl(setting, label);
}

/** @param {string} name The section that their declarations give. */
export const controlsIn = (name) => studio.schema.filter((each) => each.section === name).map(controlOf);

/**
 * The settings that have no control of their own.
 * @param {"flame" | "xforms"} level
 */
export function moreSettings(level) {
  // The size, the centre, affines and xaos are edited in other ways.
  const isLeft = (/** @type {Setting} */ each) =>
    levelOf(each) === level && !each.section && each.type !== "numbers" && !/^(width|height|center_.)$/.test(each.path);
  const details = element("details", {}, element("summary", {}, "More settings"));
  details.addEventListener("toggle", () => details.append(...studio.schema.filter(isLeft).map(controlOf)), {
    once: true,
  });
  return element("section", {}, details);
}
