// The numbers of the chosen curve: its key and segment at the playhead, its wave, or its band.

import { enabled, labelled, live, menu, numberBox, shownIf } from "./controls.js";
import { unitOfTrack } from "./curve_view.js";
import { box, button, hint } from "./dom.js";
import { trackValue } from "./plot.js";
import { adjustStored, adjustTrack, chosenTrack, moment, playhead, reel, settle, storedFlame, view } from "./store.js";
import {
  bands,
  bezierOf,
  clamp,
  easesOf,
  handlesOf,
  isEnvelope,
  keyAt,
  moveKey,
  removeKey,
  segmentAt,
  setEase,
  setKey,
  sources,
} from "./tracks.js";

/** These controls exist only while there is one. */
const track = () => /** @type {Track} */ (chosenTrack());
const hasKeys = () => chosenTrack()?.source === sources.keys;
const isOnKey = () => hasKeys() && keyAt(track(), moment()) >= 0;
const value = () => trackValue(storedFlame(), track(), moment()) ?? 0;

export function addKey() {
  if (hasKeys()) adjustTrack((copy) => setKey(copy, moment(), value()));
  settle();
}

export function deleteKey() {
  if (isOnKey()) adjustStored((copy) => removeKey(copy, copy.tracks[view.track], keyAt(track(), moment())));
  settle();
}

function deleteCurve() {
  adjustStored((copy) => copy.tracks.splice(view.track, 1));
  settle();
}

/** @param {string} label @param {string} title @param {Binding<number>} binding */
const entry = (label, title, binding) => labelled(label, title, numberBox(label, binding));

/** @param {"amount" | "frequency" | "offset" | "attack" | "release"} key @returns {Binding<number>} */
function memberOf(key) {
  const unit = () => (key === "amount" ? unitOfTrack(track()) : 1);
  return {
    get: () => track()[key] * unit(),
    set: (to) => adjustTrack((copy) => Object.assign(copy, { [key]: to / unit() })),
  };
}

function easeControls() {
  const ease = () => easesOf(track())[segmentAt(track(), moment())];
  const change = (/** @type {string} */ to) => adjustTrack((copy) => setEase(copy, segmentAt(copy, moment()), to));
  const words = ["hold", "linear", "eased", "bezier"];
  const kind = menu("Ease", ["hold", "linear", "eased", "Bézier", ...(isEnvelope(track()) ? ["JWildfire's"] : [])], {
    get: () => (isEnvelope(track()) ? words.length : words.findIndex((word) => ease().startsWith(word))),
    set: (index) =>
      index < words.length && change(words[index] === "bezier" ? bezierOf(handlesOf(ease())) : words[index]),
  });
  const handles = ["x1", "y1", "x2", "y2"].map((name, i) =>
    numberBox(`Handle ${name}`, {
      get: () => handlesOf(ease())[i],
      set: (to) => change(bezierOf(handlesOf(ease()).map((share, j) => (i === j ? to : share)))),
    }),
  );
  return [
    labelled("Ease", "From the key at or before the playhead to the next", kind),
    shownIf(labelled("Handles", "x1, y1, x2 and y2, as shares of the segment", ...handles), () =>
      ease().startsWith("bezier"),
    ),
  ];
}

function keyControls() {
  const time = entry("Key time", "In seconds", {
    get: () => playhead() / reel().fps,
    set: (seconds) =>
      adjustTrack((copy) => {
        if (isOnKey()) view.frame = moveKey(copy, keyAt(copy, moment()), seconds * reel().fps, moment());
      }),
  });
  return [
    entry("Value", "At the playhead. Changing it sets a key.", {
      get: () => value() * unitOfTrack(track()),
      set: (to) => adjustTrack((copy) => setKey(copy, moment(), to / unitOfTrack(copy))),
    }),
    ...easeControls(),
    shownIf(time, isOnKey),
    box("gap"),
    enabled(button("Add key", "At the playhead (K)", addKey), () => !isOnKey()),
    enabled(button("Delete key", "The one at the playhead (Del)", deleteKey), isOnKey),
  ];
}

function waveControls() {
  const unit = ["frame", "second", "turn"][track().clock];
  const wave = menu("Wave", ["sine", "triangle", "hill", "saw"], {
    get: () => track().source - sources.sine,
    set: (index) => adjustTrack((copy) => Object.assign(copy, { source: index + sources.sine })),
  });
  return [
    labelled("Wave", "A hill only rises above the value; the others swing both ways", wave),
    entry("Swing", "How far it goes", memberOf("amount")),
    entry("Frequency", `Cycles in each ${unit}`, memberOf("frequency")),
    entry("Lead", `The ${unit}s by which it is ahead`, memberOf("offset")),
    box("gap"),
  ];
}

function soundControls() {
  const change = (/** @type {string} */ band) => adjustTrack((copy) => Object.assign(copy, { band }));
  const isNamed = () => bands.includes(track().band);
  const band = menu("Band", [...bands, "hertz"], {
    get: () => (isNamed() ? bands.indexOf(track().band) : bands.length),
    set: (index) => change(bands[index] ?? "200-800"),
  });
  const hertz = () =>
    track()
      .band.split("-")
      .map((side) => Number.parseFloat(side) || 0);
  const sides = ["Lowest hertz", "Highest hertz"].map((name, i) =>
    numberBox(name, {
      get: () => hertz()[i] ?? 0,
      set: (to) =>
        change(
          hertz()
            .map((side, j) => (i === j ? clamp(to, 0, 1e5) : side))
            .join("-"),
        ),
    }),
  );
  return [
    labelled("Band", "The beat is the start of each note or hit", band),
    shownIf(labelled("Hz", "", ...sides), () => !isNamed()),
    entry("Gain", "What the band does at its loudest", memberOf("amount")),
    entry("Attack", "The seconds in which it follows a louder sound", memberOf("attack")),
    entry("Release", "The seconds in which it follows a quieter one", memberOf("release")),
    shownIf(hint("Silent until you add a sound"), () => !reel().sound),
    box("gap"),
  ];
}

/** It must be refreshed before its controls are. */
export function inspector() {
  let built = "";
  return live(box("row inspector"), (node) => {
    const own = chosenTrack();
    const controls = hasKeys() ? keyControls : own?.source === sources.sound ? soundControls : waveControls;
    const wanted = own ? JSON.stringify([controls.name, own.clock, isEnvelope(own)]) : "";
    if (wanted === built) return;
    built = wanted;
    node.replaceChildren(...(own ? [...controls(), button("Delete curve", "", deleteCurve)] : []));
  });
}
