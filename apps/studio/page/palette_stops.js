// The palette's stops, and the colours between them before any adjustment.

import { enabled, live, numberBox } from "./controls.js";
import { attempt, box, button, element, iconButton } from "./dom.js";
import { cssOf, fromHex, nearestColor, paintColors } from "./palette_colors.js";
import { dragChosen, focusChosen, handleLane, placeIn } from "./palette_handles.js";
import { palette, recipe, revise, unadjusted } from "./palette_recipe.js";
import { look, settle } from "./store.js";
import { clamp } from "./tracks.js";

let picked = 0;

/**
 * Without a server there is nothing to show, and the preview says why.
 * @returns {MadePalette}
 */
function shown() {
  try {
    return unadjusted();
  } catch {
    return { stops: [], painted: "000000" };
  }
}

const stops = () => recipe().stops ?? shown().stops;
const chosen = () => Math.min(picked, stops().length - 1);
const inOrder = () => [...stops()].sort((a, b) => a.place - b.place);

/**
 * The nearest entry's, so that a stop's colour is one of the palette's.
 * @param {number} place
 */
function snapped(place) {
  const gaps = Math.max(palette().colors.length, 256) - 1;
  return Math.round(clamp(place, 0, 1) * gaps) / gaps;
}

/** @param {Partial<PaletteStop>} changes */
function changeChosen(changes) {
  const changed = stops().map((stop, i) => (i === chosen() ? { ...stop, ...changes } : stop));
  if (JSON.stringify(changed) !== JSON.stringify(stops())) revise({ stops: changed });
}

/**
 * It takes the colour that is there, and splits any detail with the stop before it.
 * @param {number} place
 */
function addAt(place) {
  const all = inOrder().map((stop) => ({ ...stop }));
  picked = all.filter((stop) => stop.place <= place).length;
  const [left, right] = [all[picked - 1], all[picked]];
  /** @type {PaletteStop} */
  const added = { place, color: { ...nearestColor(fromHex(unadjusted().painted), place), a: (left ?? right).color.a } };
  if (left?.origin !== undefined && right?.origin !== undefined && left.next_origin === right.origin) {
    const origin = left.origin + ((right.origin - left.origin) * (place - left.place)) / (right.place - left.place);
    Object.assign(added, { origin, next_origin: right.origin });
    left.next_origin = origin;
  }
  all.splice(picked, 0, added);
  revise({ stops: all }, palette().colors);
}

/** Half way to the next stop, or to the one before if there is more room. */
function addBeside() {
  const { place } = stops()[chosen()];
  const places = stops().map((stop) => stop.place);
  const before = Math.max(0, ...places.filter((each) => each < place));
  const after = Math.min(1, ...places.filter((each) => each > place));
  addAt(snapped((place + (after - place >= place - before ? after : before)) / 2));
  settle();
}

function removeChosen() {
  if (stops().length > 1) revise({ stops: stops().filter((_, i) => i !== chosen()) });
  settle();
}

function smooth() {
  revise({ stops: stops().map(({ place, color }) => ({ place, color })) });
  settle();
}

function colorInput() {
  const input = element("input", { type: "color", ariaLabel: "Stop colour", title: "The chosen stop's colour" });
  input.oninput = () =>
    attempt(() => changeChosen({ color: { ...fromHex(input.value.slice(1))[0], a: stops()[chosen()].color.a } }));
  input.onchange = input.onblur = settle;
  return live(input, () => {
    const css = cssOf(stops()[chosen()]?.color ?? palette().colors[0]);
    if (input.value !== css) input.value = css;
  });
}

/** Gives the strip with its handles, and the controls of the chosen one. */
export function stopEditor() {
  const color = colorInput();
  /** @param {() => void} action */
  const keepingFocus = (action) => () => {
    action();
    focusChosen(handles, lane);
  };
  /** @type {import("./palette_handles.js").Lane} */
  const lane = {
    handles: () =>
      stops().map((stop, i) => ({ name: `Stop ${i + 1}`, text: "", place: stop.place, css: cssOf(stop.color) })),
    chosen,
    choose(index) {
      picked = index;
      look();
    },
    move: (place) => changeChosen({ place: snapped(place) }),
    step: 1 / 255,
    keys: {
      Enter: () => color.click(),
      Insert: keepingFocus(addBeside),
      "+": keepingFocus(addBeside),
      Delete: keepingFocus(removeChosen),
      Backspace: keepingFocus(removeChosen),
    },
  };
  const handles = handleLane("stops", lane);
  handles.ondblclick = () => color.click();
  let drawn = "";
  const canvas = live(element("canvas", { width: 1024, height: 1 }), (node) => {
    const { painted } = shown();
    if (painted !== drawn) paintColors(node, fromHex(painted));
    drawn = painted;
  });
  const strip = Object.assign(box("unadjusted", canvas, handles), { title: "Click to add a stop" });
  strip.onpointerdown = (event) =>
    event.button ||
    attempt(() => {
      addAt(snapped(placeIn(handles, event)));
      dragChosen(handles, lane, event);
    });
  const place = numberBox("Stop place", {
    get: () => stops()[chosen()]?.place ?? 0,
    set: (value) => attempt(() => lane.move(value)),
  });
  const controls = [
    color,
    Object.assign(place, { title: "The chosen stop's place, from 0 to 1" }),
    iconButton("+", "Add stop", addBeside),
    enabled(iconButton("−", "Remove stop", removeChosen), () => stops().length > 1),
    button("Smooth", "Blend plainly between the stops, without the detail that lies between them", smooth),
  ];
  return { strip, controls };
}
