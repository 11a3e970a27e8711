import { studio } from "./api.js";
import { enabled, section } from "./controls.js";
import { box, button, element, hint } from "./dom.js";
import { controlsIn, controlsOfItem, groupSettings } from "./settings.js";
import { edit, flame } from "./store.js";

/**
 * Its tracks go with it, and those of the later ones stay with theirs.
 * @param {Flame} of @param {"lamps" | "materials"} key @param {number} index
 */
function removeFrom(of, key, index) {
  of[key].splice(index, 1);
  of.tracks = of.tracks.filter(({ path }) => !path.startsWith(`${key}.${index}.`));
  for (const track of of.tracks) {
    const [list, number, ...rest] = track.path.split(".");
    if (list === key && Number(number) > index) track.path = [list, Number(number) - 1, ...rest].join(".");
  }
}

/**
 * @param {"lamps" | "materials"} key @param {string} title
 * @param {(index: number) => string} nameOf @param {string} note
 */
function listSection(key, title, nameOf, note) {
  const cards = flame()[key].map((_, i) => {
    const remove = button("×", `Delete ${nameOf(i)}`, () => edit((copy) => removeFrom(copy, key, i)), "close");
    const heading = box(
      "row",
      element("strong", { className: "gap" }, nameOf(i)),
      enabled(remove, () => key === "lamps" || flame()[key].length > 1),
    );
    return box("card", heading, ...controlsOfItem(key, i));
  });
  const add = () => edit((copy) => copy[key].push(structuredClone(studio.blank[key][0])));
  return section(title, hint(note), ...cards, box("row", button(`Add ${key.slice(0, -1)}`, "", add)));
}

/** @type {Panel} */
export const solidPanel = {
  title: "Solid",
  structure: () => [flame().lamps.length, flame().materials.length],
  build: () => [
    section(
      "Surface",
      hint("A solid needs depth: try hemisphere or julia3Dz, and the camera's pitch."),
      ...controlsIn("Solid"),
      ...["occlusion", "shadows", "glints", "depth_map"].map(groupSettings),
    ),
    listSection("lamps", "Lamps", (i) => `Lamp ${i + 1}`, "They turn with the flame."),
    listSection("materials", "Materials", (i) => `Material ${i}`, "An xform's material setting picks one by number."),
  ],
};
