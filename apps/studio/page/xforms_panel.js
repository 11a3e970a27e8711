import { ask, studio } from "./api.js";
import { shortcut } from "./commands.js";
import { enabled, field, keysFor, live, menu, numberBox, pressed, section, slider } from "./controls.js";
import { box, button, hint } from "./dom.js";
import { turnBinding } from "./key_buttons.js";
import { gradient } from "./palette_panel.js";
import { xformPath } from "./paths.js";
import { controlsIn, groupSettings, moreSettings, xformStart } from "./settings.js";
import {
  adjustStored,
  allXforms,
  edit,
  flame,
  isFinal,
  layer,
  look,
  member,
  settle,
  storedFlame,
  view,
  xform,
  xformLabel,
} from "./store.js";
import { affineOf, turned, xformColor } from "./triangles.js";
import { newVariation } from "./variation_picker.js";
import { variationsSection, variationsStructure } from "./variations.js";

const plain = studio.blank.layers[0].xforms[0];
const newXform = () => ({ ...structuredClone(plain), variations: [newVariation("linear")] });

/** Half size, and away from the others, so that it shows at once. */
function addXform() {
  const count = layer().xforms.length;
  const angle = 2.4 * count;
  const affine = { a: 0.5, b: 0, c: 0, d: 0.5, e: 0.5 * Math.cos(angle), f: 0.5 * Math.sin(angle) };
  const weight = layer().xforms.reduce((sum, each) => sum + each.weight, 0) / count || 1;
  edit((copy) => {
    for (const each of layer(copy).xforms) each.xaos.splice(count);
    layer(copy).xforms.push({ ...newXform(), affine, weight, color: (0.618 * count) % 1 });
  });
  look({ xform: count });
}

function addFinal() {
  edit((copy) => layer(copy).finals.push({ ...newXform(), color_speed: 0, animate: false }));
  look({ xform: allXforms().length - 1 });
}

function duplicate() {
  const count = layer().xforms.length;
  edit((copy) => {
    const { xforms } = layer(copy);
    xforms.push(structuredClone(xform()));
    const [from, to] = [xformStart(), `${xformPath(copy, view.layer, count)}.`];
    for (const track of copy.tracks.filter(({ path }) => path.startsWith(from)))
      copy.tracks.push({ ...structuredClone(track), path: track.path.replace(from, to) });
    for (const each of xforms.filter(({ xaos }) => xaos.length)) {
      each.xaos = xforms.map((_, to) => each.xaos[to === count ? view.xform : to] ?? 1);
    }
  });
  look({ xform: count });
}

const canDelete = () => isFinal() || layer().xforms.length > 1;

async function deleteXform() {
  const [before, index] = [storedFlame(), view.layer];
  /** @type {Layer & Pick<Flame, "tracks">} */
  const { xforms, finals, tracks } = await ask("remove_xform", { flame: before, layer: index, xform: view.xform });
  // An edit that came in between would be lost.
  if (storedFlame() !== before) return;
  view.solo = -1;
  adjustStored((copy) => {
    Object.assign(copy.layers[index], { xforms, finals });
    copy.tracks = tracks;
  });
  settle();
}

/** @param {Xform} each @param {number} index */
function chip(each, index) {
  const names = each.variations.map(({ name }) => name).join(" + ");
  const made = button(each.name || names || "empty", names, () => look({ xform: index }), "chip");
  const badge = box("badge", xformLabel(index));
  badge.style.background = xformColor(index);
  made.prepend(badge);
  return pressed(made, () => view.xform === index);
}

function listSection() {
  const layers = flame().layers.map((_, i) => `Layer ${i + 1}`);
  const chooseLayer = menu("Layer", layers, {
    get: () => view.layer,
    set: (index) => look({ layer: index, solo: -1 }),
  });
  const solo = button("Solo", "Show only the points that this xform has just moved", () =>
    look({ solo: view.solo === view.xform ? -1 : view.xform }),
  );
  solo.disabled = isFinal();
  return section(
    "Xforms",
    hint("Each xform is a copy of the whole picture, placed by its triangle and bent by its variations."),
    ...(layers.length > 1 ? [field("Layer", "Layers add up in one picture", chooseLayer)] : []),
    box("chips", ...allXforms().map(chip)),
    box(
      "row",
      button("Add", "Add an xform", addXform),
      enabled(button("Duplicate", "Add a copy of this xform", duplicate), () => !isFinal()),
      enabled(button("Delete", "Delete this xform (Del)", deleteXform), canDelete),
      pressed(solo, () => view.solo === view.xform),
      enabled(
        button("Final", "Add a final xform: a lens through which the whole picture is seen", addFinal),
        () => !layer().finals.length,
      ),
    ),
  );
}

function lookSection() {
  const [color, ...others] = controlsIn("Look");
  color.classList.add("colors");
  live(color, () => color.style.setProperty("--track", gradient(layer().palette.colors)));
  const groups = ["tint", "field"].map(groupSettings);
  const title = isFinal() ? "Final xform" : `Xform ${xformLabel(view.xform)}`;
  return section(title, ...(isFinal() ? [] : controlsIn("Chance")), color, ...others, ...groups);
}

function affineSection() {
  const own = (/** @type {Flame} */ of) => affineOf(xform(of));
  /** @param {string} label @param {string} title @param {(m: Affine) => Partial<Affine>} alter */
  const tool = (label, title, alter) =>
    button(label, title, () => edit((copy) => Object.assign(own(copy), alter(own(copy)))));
  const path = () => xformStart() + (view.post ? "post" : "affine");
  const number = (/** @type {keyof Affine} */ key) => member(own, key, () => `${path()}.${key}`);
  /** @param {string} label @param {(keyof Affine)[]} keys */
  const pair = (label, ...keys) =>
    field(label, "", ...keys.map((key, i) => numberBox(`${label} ${"xy"[i]}`, number(key))));
  return section(
    view.post ? "Post affine: after the variations" : "Pre affine: before the variations",
    box(
      "row",
      tool("↺", "Turn 15° anticlockwise", (m) => turned(m, -Math.PI / 12, 1)),
      tool("↻", "Turn 15° clockwise", (m) => turned(m, Math.PI / 12, 1)),
      tool("−", "Shrink", (m) => turned(m, 0, 0.8)),
      tool("+", "Enlarge", (m) => turned(m, 0, 1.25)),
      tool("Flip", "Mirror from left to right", (m) => ({ a: -m.a, c: -m.c })),
      tool("Reset", "Change nothing", () => plain.affine),
      box("gap"),
      ...keysFor("the affine", /** @type {const} */ (["a", "b", "c", "d", "e", "f"]).map(number)),
    ),
    pair("X axis", "a", "b"),
    pair("Y axis", "c", "d"),
    pair("Origin", "e", "f"),
    slider("Spin", "Degrees by which the timeline turns it. Changing this sets a key.", turnBinding(path), {
      low: -360,
      high: 360,
      usual: 0,
    }),
  );
}

/** @type {Panel} */
export const xformsPanel = {
  title: "Xforms",
  structure: () => [
    [view.xform, view.post, flame().layers.length, layer().xforms.length],
    allXforms().map((each) => [each.name, each.variations.map(({ name }) => name)]),
    variationsStructure(),
  ],
  build: () => [listSection(), lookSection(), variationsSection(), affineSection(), moreSettings("xforms")],
};

shortcut("Delete", deleteXform, { applies: () => view.tab === "Xforms" && canDelete() });
