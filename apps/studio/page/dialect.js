// A flame is saved for another program only if it reads back equal from that program's form. So edits leave it as
// reading would: with one flavor, every parameter given, and the variations in the order in which they run.

import { studio } from "./api.js";

const [regular, apophysis, jwildfire] = [1, 1, 3];

export const builtIn = new Map(studio.variations.map((info) => [info.name.toLowerCase(), info]));

/** @param {Variation} variation @param {string} resource */
export const textOf = (variation, resource) =>
  new TextDecoder().decode(new Uint8Array(variation.resources?.[resource] ?? []));
/** @param {string} resource */
export const namesFile = (resource) => resource.endsWith("_filename");

/** @param {Flame} of */
const xformsIn = (of) => of.layers.flatMap((layer) => [...layer.xforms, ...layer.finals]);
/** @param {Flame} of */
const variationsIn = (of) => xformsIn(of).flatMap((each) => each.variations);
/** @param {Flame} of */
export const formulasIn = (of) => variationsIn(of).filter((each) => each.formula);
/** @param {Flame} of */
export const flavorOf = (of) => variationsIn(of)[0]?.flavor ?? 0;
/** @param {Variation} variation */
export const isJWildfires = (variation) => variation.flavor === jwildfire && !variation.formula;
/**
 * The parameters that JWildfire's files state once for all variations.
 * @param {Flame} of @returns {Record<string, number>}
 */
export const sharedParameters = (of) =>
  variationsIn(of).some((each) => isJWildfires(each) && each.parameters.preserve_z) ? { preserve_z: 1 } : {};

/**
 * Whether its artist means the pre form of gaussian_blur by pre_blur, as all but Fractorium's do.
 * @param {Flame} of
 */
export const hasOldBlurs = (of) => of.original.dialect !== "fractorium";

/**
 * As tutorials call it, such as pre_blur or post_curl.
 * @param {Variation} variation @param {Flame} of
 */
export function stagedName({ name, stage, formula }, of) {
  const prefix = ["pre_", "", "post_"][stage];
  if (stage === 0 && !formula && hasOldBlurs(of) && /^(gaussian_)?blur$/.test(name))
    return name === "blur" ? "pre_blur (flat)" : "pre_blur";
  return name.startsWith(prefix) ? name : prefix + name;
}

/** @param {Variation} variation @param {string} name */
export const isBuiltIn = (variation, name) =>
  variation.name === name && !variation.formula && variation.stage === regular;

/**
 * Puts it last in its stage, but before a flatten that ends it.
 * @param {Variation[]} variations @param {Variation} variation
 */
export function insert(variations, variation) {
  variations.sort((a, b) => a.stage - b.stage);
  const end = variations.filter(({ stage }) => stage <= variation.stage).length;
  const isFlattened = variation.stage === regular && end > 0 && isBuiltIn(variations[end - 1], "flatten");
  variations.splice(isFlattened ? end - 1 : end, 0, variation);
}

/**
 * It does not change the picture.
 * @param {Flame} flame
 */
export function tidy(flame) {
  const isApophysis = flavorOf(flame) === apophysis;
  for (const each of xformsIn(flame)) {
    while (each.xaos.at(-1) === 1) each.xaos.pop();
    // Apophysis has 1 - 2 × speed, which rounds the last bits away.
    if (isApophysis) each.color_speed = (1 - (1 - 2 * each.color_speed)) / 2;
  }
  const xforms = [...xformsIn(flame), ...flame.layers.flatMap((layer) => layer.backdrops)];
  const maps = [...flame.layers.map((layer) => layer.gradient_map), ...xforms.map((each) => each.field)];
  const names = new Set([flame.backdrop, ...flame.materials, ...maps].map(({ image }) => image));
  for (const variation of xforms.flatMap((each) => [...each.variations, ...each.dormant])) {
    for (const resource of Object.keys(variation.resources ?? {}).filter(namesFile))
      names.add(textOf(variation, resource));
  }
  const isNamed = (/** @type {string[]} */ [name]) => names.has(name);
  flame.image_ids = Object.fromEntries(Object.entries(flame.image_ids).filter(isNamed));
}
