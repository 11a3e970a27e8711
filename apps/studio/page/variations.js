// The variations of the chosen xform.

import { menu, section, slider, textBox } from "./controls.js";
import { insert, isBuiltIn, namesFile, stagedName, textOf } from "./dialect.js";
import { box, button } from "./dom.js";
import { fileControl } from "./file_control.js";
import { editFormula, infoOf } from "./formula.js";
import { variationNames } from "./paths.js";
import { hasTrack } from "./pose.js";
import { xformStart } from "./settings.js";
import { counts } from "./starters.js";
import { adjust, edit, flame, member, xform } from "./store.js";
import { newVariation, pickVariation, stagesHelp } from "./variation_picker.js";

/** @param {Variation} variation Of the chosen xform. */
const pathOf = (variation) => xformStart() + variationNames(xform()).get(variation);

/** @param {(flame?: Flame) => Variation} own @param {VariationInfo["parameters"][number]} parameter */
function parameterSlider(own, { name, usual, minimum, maximum, integer }) {
  const get = () => new Map(Object.entries(own().parameters)).get(name) ?? usual;
  const stepped = integer || (!own().formula && Boolean(counts[own().name]?.includes(name)));
  const reach = Math.max(3 * Math.abs(usual), 2 * Math.abs(get()), stepped ? 12 : 3);
  const isBounded = minimum !== null && maximum !== null && maximum - minimum <= 20 * reach;
  const [low, high] = isBounded
    ? [minimum, maximum]
    : [Math.max(minimum ?? -reach, -reach), Math.min(maximum ?? reach, reach)];
  /** @type {Binding<number>} */
  const binding = {
    get,
    set: (value) => adjust((copy) => Object.assign(own(copy), { parameters: { ...own().parameters, [name]: value } })),
    paths: () => [`${pathOf(own())}.${name}`],
  };
  return slider(name, `${name}; a double click gives ${usual}`, binding, { low, high, usual, whole: integer, stepped });
}

/** @param {(flame?: Flame) => Variation} own @param {VariationInfo["resources"][number]} resource */
function resourceControl(own, { name, usual }) {
  const get = () => textOf(own(), name);
  /** @param {Flame} copy @param {string} text */
  function set(copy, text) {
    const { [name]: _, ...others } = own(copy).resources ?? {};
    own(copy).resources = text ? { ...others, [name]: [...new TextEncoder().encode(text)] } : others;
  }
  if (name.endsWith("obj_filename")) return fileControl(name, name, { get, set }, "a mesh", ".obj");
  if (namesFile(name)) return fileControl(name, name, { get, set });
  const row = textBox(name, name, { get, set: (text) => adjust((copy) => set(copy, text)) }, "lines");
  row.querySelector("textarea")?.setAttribute("placeholder", usual);
  return row;
}

/**
 * A plain linear gives way, as it would only blur the new one. So does one without weight, unless it
 * has a track. A variation that the file had without weight comes back with its parameters and its tracks.
 * @param {Variation} variation
 */
function add(variation) {
  edit((copy) => {
    const { variations, dormant } = xform(copy);
    const isSame = (/** @type {Variation} */ each) =>
      each.name === variation.name && each.stage === variation.stage && !each.formula;
    const parked = variation.formula ? -1 : dormant.findIndex(isSame);
    const old = parked < 0 ? { ...variation } : dormant.splice(parked, 1)[0];
    const others = variations.filter((each) => each.stage === 1 && !isBuiltIn(each, "flatten"));
    const isPlain = others.length === 1 && others[0].weight === 1 && variation.name !== "flatten";
    const linear = variations.findIndex(
      (each) => isBuiltIn(each, "linear") && (isPlain || !each.weight) && !hasTrack(copy, each),
    );
    if (linear >= 0 && variation.stage === 1) variations.splice(linear, 1);
    insert(variations, Object.assign(old, { ...variation, parameters: old.parameters }));
  });
}

/**
 * With nothing to sum, the xform would send every point to one place, so it gets a linear.
 * @param {Variation[]} variations @param {number} index @param {number} stage
 */
function putInStage(variations, index, stage) {
  insert(variations, Object.assign(variations.splice(index, 1)[0], { stage }));
  if (!variations.some((each) => each.stage === 1)) insert(variations, newVariation("linear"));
}

/** @param {Variation} variation @param {number} index */
function card(variation, index) {
  const own = (/** @type {Flame | undefined} */ of = undefined) => xform(of).variations[index];
  const info = infoOf(variation);
  /** @param {Variation} other */
  const swap = (other) =>
    edit((copy) => {
      const { variations } = xform(copy);
      variations.splice(index, 1, { ...other, weight: own().weight });
      if (other.stage !== variation.stage) putInStage(variations, index, other.stage);
    });
  const name = stagedName(variation, flame());
  const title = variation.formula
    ? button(`${name} ✎`, "Edit the formula", () => editFormula(add, own()), "name")
    : button(
        name,
        `${info?.description} Click to change it for another.`,
        () => pickVariation(swap, variation.stage),
        "name",
      );
  const stage = menu("Stage", ["pre", "summed", "post"], {
    get: () => own().stage,
    set: (to) => adjust((copy) => putInStage(xform(copy).variations, index, to)),
  });
  stage.title = stagesHelp;
  const remove = button("×", `Remove ${name}`, () => edit((copy) => xform(copy).variations.splice(index, 1)), "close");
  return box(
    "card",
    box("row", title, stage, remove),
    slider(
      "Amount",
      "How much of it there is",
      member(own, "weight", () => pathOf(own())),
      { low: -2, high: 2, usual: 1 },
    ),
    ...(info?.resources ?? []).map((resource) => resourceControl(own, resource)),
    ...(info?.parameters ?? []).map((parameter) => parameterSlider(own, parameter)),
  );
}

export const variationsStructure = () =>
  xform().variations.map((each) => [each.name, each.stage, each.formula, infoOf(each)?.parameters.length]);

export const variationsSection = () =>
  section(
    "Variations",
    ...xform().variations.map(card),
    box(
      "row",
      button("Add variation", "Bend this xform's copy of the picture", () => pickVariation(add)),
      button("Write a formula", "A variation of your own", () => editFormula(add)),
    ),
  );
