// In the sessions of 0.1, an xform has `motions`. Each of their amounts is a track now.

/**
 * @typedef {{ name: string, weight: number, parameters: Record<string, number>, stage: number }} Amounts
 * @typedef {{ attributes: [string, string][], elements: string[] }} Notes
 * @typedef {{ wave: number, frequency: number, offset: number, variations: Amounts[], extras: Notes }} Motion
 * @typedef {{ motions?: Motion[], variations: Amounts[], dormant: Amounts[], extras: Notes }} StoredXform
 */

/** @param {Amounts} variation */
function stagedName({ name, stage }) {
  const prefix = ["pre_", "", "post_"][stage];
  return name.startsWith(prefix) ? name : prefix + name;
}

/**
 * By paths that start from the xform.
 * @param {Motion} motion
 */
function amountsOf(motion) {
  /** @type {[string, number][]} */
  const amounts = [];
  for (const name of ["weight", "color", "color_speed", "direct_color", "opacity"]) {
    amounts.push([name, Reflect.get(motion, name)]);
  }
  for (const name of ["affine", "post"]) {
    for (const part of "abcdef") amounts.push([`${name}.${part}`, Reflect.get(motion, name)[part]]);
  }
  const names = motion.variations.map(stagedName);
  for (const [i, { weight, parameters }] of motion.variations.entries()) {
    const earlier = names.slice(0, i).filter((name) => name === names[i]).length;
    const path = earlier ? `${names[i]}#${earlier}` : names[i];
    amounts.push([path, weight]);
    for (const [name, amount] of Object.entries(parameters)) amounts.push([`${path}.${name}`, amount]);
  }
  return amounts.filter(([, amount]) => amount !== 0);
}

/**
 * What a file said beside the amounts.
 * @param {Notes} notes
 */
function elementOf({ attributes, elements }) {
  const xml = `<motion>${elements.join("")}</motion>`;
  const element = new DOMParser().parseFromString(xml, "text/xml").documentElement;
  for (const [name, value] of attributes) element.setAttribute(name, value);
  return new XMLSerializer().serializeToString(element);
}

/**
 * The enumerations are `add`, `turns`, and the wave, which comes after `keys`.
 * @param {Motion} motion
 */
const waveOf = ({ wave, frequency, offset }) => ({
  action: 1,
  clock: 2,
  source: 1 + wave,
  frequency,
  offset,
  envelope: { kind: 0, keys: [] },
  eases: "",
  band: "level",
  attack: 0.01,
  release: 0.15,
});

/** @param {StoredXform} xform @param {string} prefix */
function takeTracks(xform, prefix) {
  const { motions = [] } = xform;
  delete xform.motions;
  return motions.flatMap((motion) => {
    for (const amounts of motion.variations) {
      const known = [...xform.variations, ...xform.dormant].map(stagedName);
      if (!known.includes(stagedName(amounts))) xform.dormant.push({ ...amounts, weight: 0, parameters: {} });
    }
    const { extras } = motion;
    if (extras.attributes.length || extras.elements.length) xform.extras.elements.push(elementOf(extras));
    return amountsOf(motion).map(([path, amount]) => ({ ...waveOf(motion), path: prefix + path, amount }));
  });
}

/** @param {Flame} flame */
export function liftMotions(flame) {
  for (const [l, layer] of flame.layers.entries()) {
    for (const list of ["xforms", "finals"]) {
      for (const [i, xform] of Reflect.get(layer, list).entries()) {
        flame.tracks.push(...takeTracks(xform, `${l ? `layers.${l}.` : ""}${list}.${i}.`));
      }
    }
  }
}
