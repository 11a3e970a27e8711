// Labelled controls that follow a binding. One whose binding has `paths` gets the timeline's buttons.

import { box, element } from "./dom.js";
import { keyButtons } from "./key_buttons.js";
import { settle } from "./store.js";

/** @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

/**
 * `refresh` runs now, and whenever `refreshAll` does.
 * @template {Element} T @param {T} node @param {(node: T) => unknown} refresh
 */
export function live(node, refresh) {
  refreshers.set(node, () => refresh(node));
  node.setAttribute("data-live", "");
  refresh(node);
  return node;
}

export function refreshAll() {
  // An earlier one may have removed it.
  for (const node of document.querySelectorAll("[data-live]")) if (node.isConnected) refreshers.get(node)?.();
}

/** @param {HTMLButtonElement} made @param {() => boolean} isOn */
export const pressed = (made, isOn) => live(made, () => made.setAttribute("aria-pressed", String(isOn())));

/** @param {HTMLButtonElement} made @param {() => boolean} isPossible */
export const enabled = (made, isPossible) => live(made, () => made.toggleAttribute("disabled", !isPossible()));

/** @param {string} title @param {Node[]} children */
export const section = (title, ...children) => element("section", {}, element("h3", {}, title), ...children);

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * Its content is made when it is first opened. It stays open when its panel is built again.
 * @param {string} title @param {() => Node[]} build
 */
export function folded(title, build) {
  const details = element("details", { open: unfolded.has(title) }, element("summary", {}, title));
  const fill = () => details.open && details.children.length === 1 && details.append(...build());
  details.ontoggle = () => {
    unfolded[details.open ? "add" : "delete"](title);
    fill();
  };
  fill();
  return details;
}

/** @template {HTMLElement} T @param {T} node @param {() => boolean} isShown */
export const shownIf = (node, isShown) => live(node, () => node.toggleAttribute("hidden", !isShown()));

/** @type {WeakMap<Node, Binding<unknown>>} */
const bindings = new WeakMap();

/**
 * The timeline's buttons, if any of the bindings has paths.
 * @param {string} label @param {Binding<unknown>[]} all @param {number} [reach]
 */
export function keysFor(label, all, reach) {
  if (!all.some(({ paths }) => paths)) return [];
  const { node, refresh } = keyButtons(label, all, reach);
  return [live(node, refresh)];
}

/** @param {string} label @param {string} title @param {Node[]} inputs */
export function field(label, title, ...inputs) {
  const keys = keysFor(
    label,
    inputs.flatMap((input) => bindings.get(input) ?? []),
  );
  return element("label", { className: "field", title }, element("span", {}, label), ...inputs, ...keys);
}

/**
 * A field that is no wider than it needs to be.
 * @param {string} label @param {string} title @param {Node[]} inputs
 */
export const labelled = (label, title, ...inputs) =>
  Object.assign(field(label, title, ...inputs), { className: "brief" });

/**
 * Any number can be typed.
 * @param {string} label @param {Binding<number>} binding
 */
export function numberBox(label, binding, whole = false) {
  const input = element("input", { type: "number", step: whole ? "1" : "any", ariaLabel: label });
  bindings.set(input, binding);
  let typing = false;
  input.oninput = () => {
    typing = true;
  };
  input.onchange = input.onblur = () => {
    if (!typing) return;
    typing = false;
    const value = input.valueAsNumber;
    if (Number.isFinite(value)) binding.set(whole ? Math.round(value) : value);
    settle();
  };
  return live(input, () => {
    if (typing) return;
    const value = binding.get();
    const text = String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
    if (input.value !== text) input.value = text;
  });
}

/**
 * The range is the useful one, and widens to hold a value that comes from elsewhere. A double click gives the `usual`
 * value. One that is `stepped` slides in whole numbers; one that is `whole` takes no others.
 * @param {string} label @param {string} title @param {Binding<number>} binding
 * @param {{low: number, high: number, usual: number, whole?: boolean, stepped?: boolean, logarithmic?: boolean}} range
 */
export function slider(
  label,
  title,
  binding,
  { low, high, usual, whole = false, stepped = whole, logarithmic = false },
) {
  const place = (/** @type {number} */ value) => (logarithmic ? Math.log(Math.max(value, low / 1000)) : value);
  const input = element("input", { type: "range", step: stepped ? "1" : "any", ariaLabel: `${label} slider` });
  let sliding = false;
  /** The value that it shows. */
  let slidTo = Number.NaN;
  input.oninput = () => {
    sliding = true;
    const value = logarithmic ? Math.exp(input.valueAsNumber) : input.valueAsNumber;
    binding.set(stepped ? value : Number(value.toPrecision(3)));
    slidTo = binding.get();
  };
  input.onkeydown = (event) => {
    // Without a step of its own, browsers differ in how far an arrow moves it.
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction || stepped) return;
    event.preventDefault();
    input.valueAsNumber += (direction * (Number(input.max) - Number(input.min))) / (event.shiftKey ? 10 : 100);
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name));
  };
  input.onpointerup = input.onchange = () => {
    sliding = false;
    settle();
  };
  input.ondblclick = () => {
    binding.set(usual);
    settle();
  };
  live(input, () => {
    if (sliding || binding.get() === slidTo) return;
    slidTo = binding.get();
    const now = place(binding.get());
    const [min, max] = [Math.min(place(low), now), Math.max(place(high), now)];
    Object.assign(input, stepped ? { min: Math.floor(min), max: Math.ceil(max) } : { min, max }, { value: now });
  });
  const keys = keysFor(label, [binding], Number((logarithmic ? Math.abs(usual) / 2 : (high - low) / 8).toPrecision(1)));
  const row = box("field", element("span", {}, label), input, numberBox(label, binding, whole), ...keys);
  return Object.assign(row, { title });
}

/** @param {string} label @param {string[]} names @param {Binding<number>} binding */
export function menu(label, names, binding) {
  const input = element(
    "select",
    { ariaLabel: label },
    ...names.map((name) => element("option", { value: name }, name.replaceAll("_", " "))),
  );
  input.onchange = () => {
    binding.set(input.selectedIndex);
    settle();
  };
  return live(input, () => Object.assign(input, { selectedIndex: binding.get() }));
}

/** @param {string} label @param {string} title @param {Binding<boolean>} binding */
export function toggle(label, title, binding) {
  const input = element("input", { type: "checkbox" });
  input.onchange = () => {
    binding.set(input.checked);
    settle();
  };
  live(input, () => Object.assign(input, { checked: binding.get() }));
  return field(label, title, input);
}

/** @param {string} label @param {string} title @param {Binding<string>} binding */
export function textBox(label, title, binding, type = "text") {
  const common = { spellcheck: false, onchange: settle, onblur: settle };
  const input = type === "lines" ? element("textarea", { ...common, rows: 2 }) : element("input", { ...common, type });
  bindings.set(input, binding);
  input.oninput = () => binding.set(input.value);
  live(input, () => input.value !== binding.get() && Object.assign(input, { value: binding.get() }));
  return field(label, title, input);
}
