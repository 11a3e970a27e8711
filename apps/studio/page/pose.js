// The page edits a flame as its keys have it at the playhead. So any gesture that changes a keyed number sets a key.

import { isSamePath, numberAt, placeOf, variationNames, xformPath } from "./paths.js";
import { trackValue } from "./plot.js";
import { actions, keyedTrack, setKey } from "./tracks.js";

/** @param {Flame} flame */
const keyedIn = (flame) =>
  flame.tracks.filter((track) => track.action === actions.set && keyedTrack(flame, track.path) === track);

/** @param {Flame} flame @param {string} path @param {number | undefined} value */
export function putNumber(flame, path, value) {
  const place = placeOf(flame, path);
  if (place && value === undefined) Reflect.deleteProperty(place.holder, place.key);
  if (place && value !== undefined) place.holder[place.key] = place.whole ? Math.round(value) : value;
}

/**
 * It keeps its tracks.
 * @param {Flame} flame @param {Moment} now
 */
export function posed(flame, now) {
  const keyed = keyedIn(flame);
  const copy = keyed.length ? structuredClone(flame) : flame;
  for (const track of keyed) putNumber(copy, track.path, trackValue(flame, track, now) ?? numberAt(flame, track.path));
  return copy;
}

/** @param {Flame} flame @returns {Map<Variation, string>} */
const variationPaths = (flame) =>
  new Map(
    flame.layers.flatMap(({ xforms, finals }, layer) =>
      [...xforms, ...finals].flatMap((xform, i) =>
        [...variationNames(xform)].map(([variation, name]) => [variation, `${xformPath(flame, layer, i)}.${name}`]),
      ),
    ),
  );

/**
 * Of its weight.
 * @param {Flame} flame @param {Variation} variation
 */
export const hasTrack = (flame, variation) =>
  flame.tracks.some((track) => isSamePath(track.path, variationPaths(flame).get(variation) ?? ""));

/**
 * A variation's tracks stay with it when its name changes, and go when it goes.
 * @param {Flame} flame @param {() => unknown} alter
 */
function keepingVariations(flame, alter) {
  const before = flame.tracks.length ? [...variationPaths(flame)] : [];
  const owned = flame.tracks.flatMap((track) =>
    before.flatMap(([variation, path]) => {
      const part = isSamePath(track.path, path) ? "" : track.path.slice(track.path.lastIndexOf("."));
      return isSamePath(track.path, path + part) ? [{ track, variation, path, part }] : [];
    }),
  );
  alter();
  const after = owned.length ? variationPaths(flame) : new Map();
  for (const { track, variation, path, part } of owned) {
    if (!after.has(variation)) flame.tracks = flame.tracks.filter((each) => each !== track);
    else if (after.get(variation) !== path) track.path = after.get(variation) + part;
  }
}

/**
 * Alters `copy` in its pose, and turns what has changed into keys. Gives the tracks that got one.
 * @param {Flame} copy @param {Moment} now @param {(flame: Flame) => unknown} alter
 */
export function alterPosed(copy, now, alter) {
  const watched = keyedIn(copy).map((track) => {
    const own = numberAt(copy, track.path);
    putNumber(copy, track.path, trackValue(copy, track, now) ?? own);
    return { track, own, shown: numberAt(copy, track.path) };
  });
  keepingVariations(copy, () => alter(copy));
  const keyed = [];
  for (const { track, own, shown } of watched.filter((each) => copy.tracks.includes(each.track))) {
    const value = numberAt(copy, track.path);
    putNumber(copy, track.path, own);
    if (value === shown || value === undefined) continue;
    setKey(track, now, value);
    keyed.push(track);
  }
  return keyed;
}
