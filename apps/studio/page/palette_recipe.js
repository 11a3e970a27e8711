// Stops and adjustments are always applied afresh to the colours that the palette began with, so none wears them down.

import { fingerprint } from "./palette_colors.js";
import { adjust, edit, layer } from "./store.js";

/** @type {PaletteAdjustments} */
export const neutral = {
  reverse: false,
  frequency: 1,
  shift: 0,
  blur: 0,
  hue: 0,
  saturation: 0,
  brightness: 0,
  contrast: 0,
};

/** @param {Flame} [of] @returns {Palette} */
export const palette = (of) => layer(of).palette;

/** @type {WeakMap<Palette, PaletteRecipe>} */
const recipes = new WeakMap();
/** @type {PaletteRecipe | undefined} */
let plain;

/** Of the palette that is shown. One that has not been edited is its own base. */
export function recipe() {
  const own = palette();
  let found = recipes.get(own);
  if (found) return found;
  const result = fingerprint(own.colors);
  if (own.recipe?.result === result) found = own.recipe;
  else {
    if (plain?.result !== result) plain = { base: JSON.stringify(own.colors), adjustments: neutral, result };
    found = plain;
  }
  recipes.set(own, found);
  return found;
}

export const isAdjusted = ({ adjustments } = recipe()) =>
  Object.entries(neutral).some(([key, usual]) => Reflect.get(adjustments, key) !== usual);

/** @type {{ base: string, rest: string, made: MadePalette } | undefined} */
let last;
/** @param {PaletteRecipe} of */
const restOf = ({ stops }) => JSON.stringify([stops, palette().mode, palette().span]);

/**
 * The page waits for the answer, which takes milliseconds. An edit must be whole when its event ends, or a save or an
 * undo could come between a control and its colours.
 * @param {PaletteRecipe} of @param {PaletteAdjustments} [adjustments]
 * @returns {MadePalette & { colors: Color[] }} It has `colors` only with `adjustments`.
 */
function make(of, adjustments) {
  const { mode, span } = palette();
  const asking = new XMLHttpRequest();
  asking.open("POST", "api/make_palette", false);
  asking.setRequestHeader("Content-Type", "application/octet-stream");
  try {
    asking.send(JSON.stringify({ palette: { colors: JSON.parse(of.base), mode, span }, stops: of.stops, adjustments }));
  } catch {
    throw new Error("The studio has stopped, so the palette cannot be edited.");
  }
  if (asking.status !== 200) throw new Error(asking.responseText);
  const made = JSON.parse(asking.responseText);
  last = { base: of.base, rest: restOf(of), made };
  return made;
}

/**
 * Its stops, and the colours between them.
 * @returns {MadePalette}
 */
export function unadjusted() {
  const now = recipe();
  return last?.base === now.base && last.rest === restOf(now) ? last.made : make(now);
}

/**
 * One of a run of changes, as `adjust` is.
 * @param {Partial<PaletteRecipe>} changes @param {Color[]} [same] The colours, if they are known not to change.
 */
export function revise(changes, same) {
  const changed = { ...recipe(), ...changes };
  const isPlain = !changed.stops && !isAdjusted(changed);
  const colors = same ?? (isPlain ? JSON.parse(changed.base) : make(changed, changed.adjustments).colors);
  const kept = isPlain ? undefined : { ...changed, result: fingerprint(colors) };
  adjust((copy) => Object.assign(palette(copy), { colors, recipe: kept }));
}

/** @param {Palette} own @param {Color[]} colors @returns {Palette} */
export function withColors({ mode, span }, colors) {
  // JWildfire's span would leave out the last colour of a short palette.
  const [gaps, nearest] = [1, 2];
  return { colors, mode, span: span === nearest && colors.length < 256 ? gaps : span };
}

/**
 * Starts afresh from these, in one step of the history.
 * @param {Color[]} colors
 */
export const use = (colors) =>
  edit((copy) => Object.assign(layer(copy), { palette: withColors(palette(copy), colors) }));
