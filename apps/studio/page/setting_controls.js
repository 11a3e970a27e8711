// A control that is made from the library's declaration of a setting.

import { field, menu, numberBox, slider, textBox, toggle } from "./controls.js";
import { box } from "./dom.js";
import { fileControl } from "./file_control.js";
import { degrees, logarithmic } from "./paths.js";
import { adjust, flame } from "./store.js";

/**
 * A setting, the part of a flame that has it, and how the paths of that part begin.
 * @typedef {Setting & { owner: (of: Flame) => object, start: () => string }} Owned
 */

/** @param {string} name Such as "top_left". */
export const inWords = (name) =>
  name[0].toUpperCase() +
  name
    .slice(1)
    .replaceAll("_", " ")
    .replace(/(?<=[a-z])\d/, " $&")
    .replace("color", "colour")
    .replace(/^olor/, "olour");

/** @param {Setting} setting */
export const labelOf = (setting) => setting.label || inWords(memberOf(setting));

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

/**
 * Where the declaration gives none, it is the limits if they are near, and otherwise lies around the default.
 * @param {Setting} setting
 */
function rangeOf({ label, low, high, least, most, usual }) {
  if (label) return { low, high };
  if (least !== null && most !== null && most - least <= 32) return { low: least, high: most };
  const reach = 3 * Math.abs(Number(usual)) || 1;
  return { low: Math.max(least ?? -reach, Number(usual) > 0 ? 0 : -reach), high: Math.min(most ?? reach, reach) };
}

/** @param {Owned} setting @param {string} label */
function affineControl(setting, label) {
  /** @type {Binding<Affine>} */
  const whole = bindingOf(setting);
  /** @param {keyof Affine} key */
  const number = (key) =>
    numberBox(`${label} ${key}`, {
      get: () => whole.get()[key],
      set: (value) => whole.set({ ...whole.get(), [key]: value }),
    });
  return field(
    label,
    setting.description,
    box("six", .../** @type {const} */ (["a", "c", "e", "b", "d", "f"]).map(number)),
  );
}

/** @param {Owned} setting @param {string} label */
function numberControl(setting, label) {
  const { description, scale, usual, type } = setting;
  /** @type {Binding<number>} */
  const own = bindingOf(setting);
  const whole = type === "integer";
  if (!setting.label && Number(usual) >= 1000) return field(label, description, numberBox(label, own, whole));
  const factor = scale === degrees ? 180 / Math.PI : 1;
  const shown = {
    ...own,
    get: () => own.get() * factor,
    set: (/** @type {number} */ value) => own.set(value / factor),
  };
  const title = scale === degrees ? description.replace("radians", "degrees") : description;
  return slider(label, title, shown, {
    ...rangeOf(setting),
    usual: Number(usual),
    whole,
    logarithmic: scale === logarithmic,
  });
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

/** @param {Owned} declared */
export function controlOf(declared) {
  const setting = { ...declared, description: `${declared.description} (${declared.path.replace(/^.*\./, "")})` };
  const { type, description } = setting;
  const label = labelOf(setting);
  if (type === "numbers") return affineControl(setting, label);
  if (type === "boolean") return toggle(label, description, bindingOf(setting));
  if (type === "choice") return choiceControl(setting, label);
  if (type === "color") return textBox(label, description, asHex(bindingOf(setting)), "color");
  if (memberOf(setting) === "image") return imageControl(setting, label);
  return type === "text" ? textBox(label, description, bindingOf(setting)) : numberControl(setting, label);
}
