// The two buttons that follow any control whose numbers can move: one for a key, and one for a wave or the sound.

import { box, button, element, hint, iconButton, openDialog } from "./dom.js";
import { isSamePath, isTurned, numberAt, titleOf, unitOf } from "./paths.js";
import { trackValue } from "./plot.js";
import { putNumber } from "./pose.js";
import { adjustStored, flame, moment, reel, settle, storedFlame, view } from "./store.js";
import { bands, driver, keyAt, keyedTrack, keyPath, removeKey, sources } from "./tracks.js";

/** @param {Flame} of @param {string} path */
function keyOn(of, path) {
  const track = keyedTrack(of, path);
  return track ? keyAt(track, moment()) : -1;
}

/** @param {string[]} paths */
const areKeyed = (paths) => paths.every((path) => keyOn(storedFlame(), path) >= 0);

/**
 * For the turn of an affine or a palette, which only a track has.
 * @param {() => string} path @returns {Binding<number>}
 */
export const turnBinding = (path) => ({
  get() {
    const track = keyedTrack(storedFlame(), path());
    return (track && trackValue(storedFlame(), track, moment())) ?? 0;
  },
  set: (value) => adjustStored((copy) => choose(copy, keyPath(copy, path(), moment(), value))),
  paths: () => [path()],
});

/** @param {Flame} of @param {Track} track */
function choose(of, track) {
  view.track = of.tracks.indexOf(track);
}

/** @param {{ path: string, shown: () => unknown }[]} targets */
function toggleKeys(targets) {
  const removes = areKeyed(targets.map(({ path }) => path));
  adjustStored((copy) => {
    for (const { path, shown } of targets) {
      const value = (isTurned(path) ? undefined : numberAt(flame(), path)) ?? Number(shown());
      const track = keyedTrack(copy, path);
      if (!Number.isFinite(value)) throw new Error(`${titleOf(path)} needs a number before it can have a key.`);
      if (!removes || !track) choose(copy, keyPath(copy, path, moment(), value));
      else removeKey(copy, track, keyOn(copy, path));
      // The picture stays as it is when the last key goes.
      if (!keyedTrack(copy, path) && !isTurned(path)) putNumber(copy, path, value);
    }
  });
  settle();
}

/** @param {string} label @param {string[]} paths @param {number} reach In the control's own units. */
function offerDrivers(label, paths, reach) {
  /** @param {string} path @param {string} name @param {string} title @param {Partial<Track>} members */
  const choice = (path, name, title, members) =>
    button(name, title, () => {
      dialog.close();
      adjustStored((copy) => {
        view.track = copy.tracks.push(driver(path, reach / unitOf(copy, path), members)) - 1;
      });
      settle();
    });
  const rows = paths.flatMap((path) => [
    ...(paths.length > 1 ? [element("h3", {}, titleOf(path))] : []),
    box(
      "row",
      choice(path, "Oscillator", "Swings to and fro", { source: sources.sine, frequency: 0.25 }),
      element("span", { className: "gap" }),
      ...bands.map((band) => choice(path, band, `Follows the sound's ${band}`, { source: sources.sound, band })),
    ),
  ]);
  const silence = reel().sound ? "" : " The bands are silent until you add a sound.";
  const dialog = openDialog(
    `Move ${label}`,
    "small",
    hint(`It comes on top of the value and any keys.${silence}`),
    ...rows,
  );
}

/**
 * Gives their box, and what keeps it up to date.
 * @param {string} label @param {Binding<unknown>[]} bindings @param {number} reach How far a new wave or band moves it.
 */
export function keyButtons(label, bindings, reach = 0.25) {
  const targets = () => bindings.flatMap(({ paths, get }) => (paths?.() ?? []).map((path) => ({ path, shown: get })));
  const paths = () => targets().map(({ path }) => path);
  const key = iconButton("", `Key ${label}`, () => toggleKeys(targets()), "key");
  const drive = iconButton(
    "",
    `Move ${label} with a wave or the sound`,
    () => offerDrivers(label, paths(), reach),
    "drive",
  );
  function refresh() {
    const own = paths();
    const tracks = storedFlame().tracks.filter((track) => own.some((path) => isSamePath(track.path, path)));
    key.setAttribute("aria-pressed", String(areKeyed(own)));
    key.classList.toggle(
      "moves",
      tracks.some(({ source }) => source === sources.keys),
    );
    drive.classList.toggle(
      "moves",
      tracks.some(({ source }) => source !== sources.keys),
    );
  }
  return { node: box("keys", key, drive), refresh };
}
