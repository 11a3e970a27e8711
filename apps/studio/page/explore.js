// A grid of random flames, or of mutations, to click through.

import { ask, studio } from "./api.js";
import { enabled, pressed, refreshAll } from "./controls.js";
import { stagedName } from "./dialect.js";
import { box, button, element, hint, openDialog, toast } from "./dom.js";
import { append } from "./files.js";
import { newFlame } from "./new_flame.js";
import { placeOf, xformPath } from "./paths.js";
import { allXforms, edit, session, step, storedFlame, view, xformLabel } from "./store.js";
import { thumbnail } from "./thumbnails.js";
import { clocks } from "./tracks.js";

/** @type {Point} */
const size = innerWidth > 2400 ? [512, 288] : innerWidth > 1500 ? [400, 225] : [288, 162];
const modes = [
  { label: "Subtle", title: "Small changes to this flame", strength: 0.1 },
  { label: "Mutations", title: "Changes to this flame", strength: 0.3 },
  { label: "Wild", title: "Large changes to this flame", strength: 0.7 },
  { label: "Random", title: "New flames", strength: 0 },
];

/** @param {Track} track */
const isOnTimeline = (track) => track.clock === clocks.seconds;

/** A child is bred without the timeline's curves, which it then takes over. */
const parent = () => ({ ...storedFlame(), tracks: storedFlame().tracks.filter((each) => !isOnTimeline(each)) });

/** @param {Flame} copy @param {Flame} child */
function become(copy, child) {
  const curves = copy.tracks.filter(isOnTimeline);
  const [before, after] = [copy, child].map(({ layers }) => layers.map((each) => each.xforms.length));
  // Once an xform has gone, the others may have new numbers.
  const hasLost = before.some((count, layer) => count > after[layer]);
  const fitting = curves.filter(({ path }) => placeOf(child, path) || path.endsWith("palette"));
  const kept = fitting.filter(({ path }) => !(hasLost && path.includes("xforms.")));
  Object.assign(copy, child, { tracks: [...child.tracks, ...kept] });
  if (kept.length < curves.length) toast("Some curves had no place in this flame. Undo brings them back.");
}

const family = element(
  "select",
  { ariaLabel: "Family" },
  element("option", { value: "" }, "Any family"),
  ...studio.families.map((name) => element("option", {}, name)),
);

/**
 * The paths of kept parts, as a child has them. An xform's place changes when one before it goes.
 * @param {Set<string>} kept @param {Flame} before @param {Flame} child
 */
function keptIn(kept, before, child) {
  /** @param {Flame} of */
  const xformsOf = (of) =>
    allXforms(of).map((each, i) => ({
      path: xformPath(of, view.layer, i),
      values: JSON.stringify({ ...each, xaos: [] }),
    }));
  const values = xformsOf(before).flatMap((each) => (kept.has(each.path) ? [each.values] : []));
  const paths = xformsOf(child).flatMap((each) => (values.includes(each.values) ? [each.path] : []));
  return new Set([...["palette", "camera"].filter((part) => kept.has(part)), ...paths]);
}

/** @param {boolean} random */
export function explore(random = false) {
  let mode = modes[random ? 3 : 1];
  const grid = box("tiles explore");
  const options = box("row keeping");
  /** @type {Set<string>} */
  let kept = new Set();
  family.onchange = () => fill();

  function keepButtons() {
    /** @param {string} label @param {string} name @param {string} path */
    const keep = (label, name, path) => {
      const flip = () => {
        if (!kept.delete(path)) kept.add(path);
        fillGrid();
      };
      return pressed(Object.assign(button(label, name, flip), { ariaLabel: name }), () => kept.has(path));
    };
    const xforms = allXforms().map((each, i) => {
      const names = each.name || each.variations.map((variation) => stagedName(variation, storedFlame())).join(" + ");
      return keep(`${xformLabel(i)} ${names}`, `Keep xform ${xformLabel(i)}`, xformPath(storedFlame(), view.layer, i));
    });
    return [
      hint("Keep"),
      keep("Palette", "Keep the palette", "palette"),
      keep("Camera", "Keep the camera", "camera"),
      ...xforms,
    ];
  }

  function candidate() {
    /** @type {Flame | undefined} */
    let bred;
    const asked = {
      seed: Math.floor(Math.random() * 2 ** 31),
      ...(mode.strength ? { flame: parent(), strength: mode.strength, kept: [...kept] } : { family: family.value }),
    };
    const choose = () => {
      const child = bred;
      if (!child) return;
      kept = mode.strength ? keptIn(kept, storedFlame(), child) : new Set();
      if (mode.strength) edit((copy) => become(copy, child));
      else append([child]);
      fill(mode.strength ? mode : modes[1]);
    };
    const tile = button("", "", choose, "tile");
    const source = async () => {
      const { flame: made, origin } = await ask("breed", asked);
      tile.title = origin.replaceAll("_", " ");
      bred = made;
      return made;
    };
    tile.append(thumbnail(source, ...size));
    return tile;
  }

  function fill(next = mode) {
    mode = next;
    options.replaceChildren(...(mode.strength ? keepButtons() : [family]));
    fillGrid();
  }

  function fillGrid() {
    const tiles = Array.from({ length: mode.strength ? 11 : 12 }, candidate);
    const own = { ...storedFlame() };
    const keep = button("", "Your flame. Click to edit it.", () => dialog.close(), "tile own");
    keep.append(
      thumbnail(() => own, ...size),
      box("caption", "Yours"),
    );
    grid.replaceChildren(...(mode.strength ? [keep] : []), ...tiles);
    refreshAll();
  }

  const choices = modes.map((each) =>
    pressed(
      button(each.label, each.title, () => fill(each)),
      () => mode === each,
    ),
  );
  const help = Object.assign(hint("Click a picture to take it and see its mutations."), { className: "hint gap" });
  const done = Object.assign(
    button("Done", "", () => dialog.close(), "primary"),
    { autofocus: true },
  );
  const startPlain = () => {
    dialog.close();
    newFlame();
  };
  const plain = random ? [button("Start from nothing", "A plain flame to build on", startPlain)] : [];
  const before = session.work;
  const goBack = () => {
    const child = storedFlame();
    step("undo");
    kept = keptIn(kept, child, storedFlame());
    fill();
  };
  const back = enabled(button("Back", "Take back the last choice (Ctrl+Z)", goBack), () => session.work !== before);
  const actions = [...plain, back, button("More", "Another set", () => fill()), done];
  const dialog = openDialog("Explore", "large", box("row", ...choices, help, ...actions), options, grid);
  // The tile that was clicked is gone, and the focus with it.
  const onKey = (/** @type {KeyboardEvent} */ event) =>
    (event.ctrlKey || event.metaKey) && event.key === "z" && back.click();
  addEventListener("keydown", onKey);
  dialog.addEventListener("close", () => removeEventListener("keydown", onKey));
  fill();
}
