// Puts the timeline together: the transport, the sequence, the sound and the list of curves.

import { shortcut } from "./commands.js";
import { enabled, labelled, live, menu, numberBox, shownIf, toggle } from "./controls.js";
import { curveColor, curveView } from "./curve_view.js";
import { attempt, box, button, chooseFiles, element, iconButton, part } from "./dom.js";
import { addKey, deleteKey, inspector } from "./inspector.js";
import { titleOf } from "./paths.js";
import { lengthBinding, rateBinding } from "./reel.js";
import { ruler } from "./ruler.js";
import { useSound } from "./sound.js";
import { magnify } from "./span.js";
import { splitter } from "./splitter.js";
import {
  adjustReel,
  chosenTrack,
  isSequence,
  lastFrame,
  look,
  member,
  moment,
  playhead,
  reel,
  replace,
  seek,
  session,
  settle,
  storedFlame,
  view,
} from "./store.js";
import { keysOf, sources } from "./tracks.js";

const play = () => look({ playing: !view.playing, frame: playhead() });

/**
 * Of the chosen curve, or of all if that has none.
 * @param {1 | -1} direction
 */
function goToKey(direction) {
  const chosen = chosenTrack();
  const tracks = chosen?.source === sources.keys ? [chosen] : storedFlame().tracks;
  const distances = tracks
    .flatMap((track) => keysOf(track, moment()))
    .map(({ frame }) => direction * (Math.round(frame) - playhead()))
    .filter((distance) => distance > 0);
  if (distances.length) seek(playhead() + direction * distances.reduce((a, b) => Math.min(a, b)));
}

for (const key of [" ", "L"]) shortcut(key, play, { title: "Play or pause" });
shortcut(",", () => seek(playhead() - 1), { title: "Step a frame", repeats: true });
shortcut(".", () => seek(playhead() + 1), { title: "Step a frame", repeats: true });
shortcut("[", () => goToKey(-1), { title: "Go to the previous or next key" });
shortcut("]", () => goToKey(1), { title: "Go to the previous or next key" });
shortcut("K", addKey, { title: "Add a key to the chosen curve" });

/** @template {keyof Reel} Key @param {Key} key @returns {Binding<Reel[Key]>} */
const ofReel = (key) => ({ get: () => reel()[key], set: (value) => adjustReel({ [key]: value }) });

function transport() {
  const player = live(button("", "Play or pause (Space)", play, "play"), (node) => {
    node.textContent = view.playing ? "Pause" : "Play";
  });
  const time = { get: () => playhead() / reel().fps, set: (/** @type {number} */ to) => seek(to * reel().fps) };
  const motion = menu("Motion", ["No loop", "Loop", "Sequence"], ofReel("play"));
  motion.title =
    "A loop turns the xforms. A sequence loops each flame and changes it into the next. Curves play in all.";
  return box(
    "row transport",
    player,
    iconButton("|‹", "Go to the start", () => seek(0)),
    iconButton("‹◆", "Previous key", () => goToKey(-1)),
    iconButton("◆›", "Next key", () => goToKey(1)),
    iconButton("›|", "Go to the end", () => seek(lastFrame())),
    Object.assign(numberBox("Playhead", time), { title: "The playhead, in seconds" }),
    labelled(
      "of",
      "The length in seconds. 0 leaves it to the sound, or to the flames.",
      numberBox("Length", lengthBinding),
    ),
    labelled("fps", "Frames a second", numberBox("Rate", rateBinding)),
    motion,
    box(
      "row gap end",
      iconButton("−", "Show more time", () => magnify(1 / 2)),
      iconButton("+", "Show less time", () => magnify(2)),
    ),
  );
}

function sequenceRow() {
  /** @param {number} by */
  function move(by) {
    const [flames, index] = [[...session.work.flames], session.work.index + by];
    flames.splice(index, 0, ...flames.splice(session.work.index, 1));
    replace({ flames, index });
  }
  const pace = (/** @type {Flame} */ of) => of.pace;
  const row = box(
    "row",
    live(element("span", { className: "hint" }), (node) => {
      node.textContent = `Flame ${session.work.index + 1} of ${session.work.flames.length}`;
    }),
    enabled(
      button("Earlier", "Move it earlier in the sequence", () => move(-1)),
      () => session.work.index > 0,
    ),
    enabled(
      button("Later", "Move it later", () => move(1)),
      () => session.work.index + 1 < session.work.flames.length,
    ),
    labelled(
      "Turn time",
      "The seconds that one turn of its loop takes",
      numberBox("Turn seconds", member(pace, "turn_seconds")),
    ),
    labelled(
      "Change time",
      "The seconds in which it changes into the next",
      numberBox("Change seconds", member(pace, "blend_seconds")),
    ),
    toggle("Closed", "The last flame changes into the first", ofReel("closed")),
  );
  return shownIf(row, isSequence);
}

function soundBox() {
  async function choose() {
    const [file] = await chooseFiles("audio/*,video/*");
    if (file) await useSound(file);
  }
  function remove() {
    adjustReel({ sound: null });
    settle();
  }
  return box(
    "row sound",
    live(button("", "Choose a sound, or drop one on the page", choose, "gap"), (node) => {
      node.textContent = reel().sound?.name ?? "Add sound";
    }),
    shownIf(iconButton("×", "Remove the sound", remove, "close"), () => Boolean(reel().sound)),
  );
}

/** @param {Track} track */
const nameOf = ({ path, source, band }) =>
  `${titleOf(path)}${source === sources.keys ? "" : ` · ${source === sources.sound ? band : "wave"}`}`;

function trackList() {
  let [built, chosen] = ["", -1];
  return live(box("tracks"), (node) => {
    const names = storedFlame().tracks.map(nameOf);
    if (JSON.stringify(names) !== built) {
      node.replaceChildren(...names.map((name, track) => button(name, name, () => look({ track }))));
      [built, chosen] = [JSON.stringify(names), -1];
    }
    if (chosen === view.track) return;
    chosen = view.track;
    for (const [i, each] of [...node.querySelectorAll("button")].entries()) {
      each.style.setProperty("--accent", curveColor(i));
      each.setAttribute("aria-pressed", String(i === chosen));
      if (i === chosen) each.scrollIntoView({ block: "nearest" });
    }
  });
}

export function buildTimeline() {
  const lane = box("lane", trackList(), curveView());
  const curves = shownIf(
    box(
      "sheets",
      splitter("curves", "Resize the curves", () => lane, "top"),
      lane,
      inspector(),
    ),
    () => Boolean(chosenTrack()),
  );
  part("timeline").append(transport(), sequenceRow(), box("lane", soundBox(), ruler()), curves);
  // Elsewhere it would delete an xform.
  part("timeline").onkeydown = (event) => {
    if (event.key !== "Delete" || event.target instanceof HTMLInputElement) return;
    event.stopPropagation();
    attempt(deleteKey);
  };
}
