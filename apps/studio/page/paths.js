// Between the paths that tracks have and the parts of a flame.

import { studio } from "./api.js";

export const [logarithmic, degrees] = [1, 2];
const settings = new Map(studio.schema.map((setting) => [setting.path, setting]));
const prefixes = ["pre_", "", "post_"];

/**
 * Without the first layer's number, which an xform's path need not have.
 * @param {string} path
 */
const plain = (path) => (path.startsWith("layers.0.") ? path.replace(/^layers\.0\.(?=xforms|finals)/, "") : path);
/** @param {string} path @param {string} other */
export const isSamePath = (path, other) => plain(path) === plain(other);

/** @param {Flame} flame @param {number} layer @param {number} index It counts on into the finals. */
export function xformPath(flame, layer, index) {
  const count = flame.layers[layer].xforms.length;
  return plain(`layers.${layer}.${index < count ? `xforms.${index}` : `finals.${index - count}`}`);
}

/**
 * What paths call its variations, the dormant ones too.
 * @param {Xform} xform @returns {Map<Variation, string>}
 */
export function variationNames({ variations, dormant }) {
  const all = [...variations, ...dormant];
  const names = all.map(({ name, stage }) => (name.startsWith(prefixes[stage]) ? name : prefixes[stage] + name));
  const earlier = names.map((name, i) => names.slice(0, i).filter((other) => other === name).length);
  return new Map(all.map((variation, i) => [variation, earlier[i] ? `${names[i]}#${earlier[i]}` : names[i]]));
}

/** @param {string} path */
function parse(path) {
  const form = /^(?:layers\.(\d+)\.)?(?:(xforms|finals|lamps|materials)\.(\d+)\.)?([^.]*)\.?(.*)$/s;
  const [, layer, list, index, name, part] = form.exec(path) ?? [];
  const start = list ? `${list.replace("finals", "xforms")}.0.` : layer ? "layers.0." : "";
  return { layer, list, index: Number(index), name, part, setting: settings.get(start + name) };
}

/**
 * Where a path's number is kept. A variation's parameter may not be there yet.
 * @param {Flame} flame @param {string} path
 * @returns {{ holder: Record<string, number>, key: string, whole?: boolean } | undefined}
 */
export function placeOf(flame, path) {
  const { layer, list, index, name, part, setting } = parse(path);
  const isInXform = list === "xforms" || list === "finals";
  const around = layer || isInXform ? flame.layers[Number(layer ?? 0)] : flame;
  const owner = list && around ? Reflect.get(around, list)?.[index] : around;
  if (!owner) return undefined;
  if (setting) {
    const way = [...setting.members, ...(part ? [part] : [])];
    const holder = way.slice(0, -1).reduce((outer, member) => outer[member], owner);
    return { holder, key: way[way.length - 1], whole: setting.type === "integer" };
  }
  const [variation] = (isInXform && [...variationNames(owner)].find(([, own]) => own === name)) || [];
  return variation && { holder: part ? variation.parameters : Object(variation), key: part || "weight" };
}

/** @param {Flame} flame @param {string} path */
export function numberAt(flame, path) {
  const place = placeOf(flame, path);
  return place && Object.hasOwn(place.holder, place.key) ? place.holder[place.key] : undefined;
}

/**
 * Whether it names a whole affine or palette, which a track turns.
 * @param {string} path
 */
export const isTurned = (path) => /(^|\.)(affine|post|palette)$/.test(path);

/**
 * The factor from a path's numbers to those that its control shows.
 * @param {Flame} flame @param {string} path
 */
export const unitOf = (flame, path) =>
  path === "scale" ? 1 / flame.width : parse(path).setting?.scale === degrees ? 180 / Math.PI : 1;

const names = new Map(
  Object.entries({
    scale: "Zoom",
    center_x: "Centre x",
    center_y: "Centre y",
    affine: "Spin",
    post: "Post spin",
    palette: "Cycle",
  }),
);

/**
 * As the panels call it, counting from 1.
 * @param {string} path
 */
export function titleOf(path) {
  const { layer, list, index, name, part, setting } = parse(path);
  const owner = list && `${list[0].toUpperCase()}${list.slice(1, -1)} ${list === "materials" ? index : index + 1}`;
  const own = (part ? undefined : names.get(name)) ?? (setting?.label || name);
  return [Number(layer) ? `Layer ${Number(layer) + 1}` : "", owner, own, part].filter(Boolean).join(" ");
}
