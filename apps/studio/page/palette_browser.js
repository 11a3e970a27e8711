// Finding a palette among all the collections.

import { live, shownIf } from "./controls.js";
import { box, button, chooseFiles, element, hint } from "./dom.js";
import { bringBack, canBringBack, collections, forget, importFile, loadCollections } from "./palette_collections.js";
import { colorsOf } from "./palette_colors.js";
import { paletteGrid } from "./palette_grid.js";
import { use } from "./palette_recipe.js";
import { look } from "./store.js";

/** `title` is a collection's, or empty for all. */
let wanted = { title: "", words: "" };
let found = { wanted, among: /** @type {PaletteCollection[]} */ ([]), palettes: /** @type {ListedPalette[]} */ ([]) };

/** @param {Partial<typeof wanted>} changes */
function want(changes) {
  wanted = { ...wanted, ...changes };
  look();
}

/** Clears the search, so that new palettes show. */
export const showAllPalettes = () => want({ title: "", words: "" });

function chosenCollections() {
  const named = collections().filter(({ title }) => title === wanted.title);
  return named.length ? named : collections();
}

/** Those that have each word in their own name or their collection's. */
function matches() {
  if (found.wanted === wanted && found.among === collections()) return found.palettes;
  const words = wanted.words.toLowerCase().split(/[\s_-]+/);
  const palettes = chosenCollections().flatMap(({ title, palettes: own }) => {
    const open = words.filter((word) => word !== title.toLowerCase());
    return own.filter(({ name }) => open.every((word) => name.toLowerCase().includes(word)));
  });
  found = { wanted, among: collections(), palettes };
  return palettes;
}

/** @param {File[]} files */
export async function importPalettes(files) {
  for (const file of files) {
    const palettes = await importFile(file);
    if (palettes.length === 1) use(colorsOf(palettes[0]));
    showAllPalettes();
    look({ tab: "Palette" });
  }
}

function collectionMenu() {
  const input = element("select", { ariaLabel: "Collection" });
  input.onchange = () => want({ title: input.value });
  /** @type {unknown[]} */
  let shown = [];
  return live(input, () => {
    if (shown[0] === collections() && shown[1] === wanted) return;
    shown = [collections(), wanted];
    const options = collections().map(({ title, palettes }) => new Option(`${title} (${palettes.length})`, title));
    input.replaceChildren(new Option("All", ""), ...options);
    input.selectedIndex = collections().findIndex(({ title }) => title === wanted.title) + 1;
  });
}

/** What is missing, and why. */
function note() {
  const empty = chosenCollections().filter(
    ({ title, palettes }) => !palettes.length && (wanted.title || title === "flam3"),
  );
  return empty[0]?.note || (matches().length ? "" : "No palette has such a name.");
}

export function paletteBrowser() {
  loadCollections();
  const grid = paletteGrid(matches);
  const search = element("input", { type: "search", placeholder: "Search palettes", ariaLabel: "Search palettes" });
  search.oninput = () => want({ words: search.value });
  search.onkeydown = (event) => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    grid.enter();
  };
  live(search, () => search.value === wanted.words || Object.assign(search, { value: wanted.words }));
  const files = () => chosenCollections().filter(({ key }) => key);
  const more = button("Import", "Add .ugr, .gradient, .ggr, .map or flam3 palette files", async () =>
    importPalettes(await chooseFiles(".ugr,.gradient,.ggr,.map,.xml")),
  );
  const less = button("Forget", "Take the imported files that are shown off this list", () => forget(files()));
  const back = button("Bring back", "Restore the palettes that were last removed or forgotten", bringBack);
  return element(
    "section",
    { className: "palette-browser" },
    box(
      "row",
      search,
      collectionMenu(),
      more,
      shownIf(less, () => files().length > 0),
      shownIf(back, canBringBack),
    ),
    live(hint(""), (node) => node.textContent === note() || node.replaceChildren(note())),
    grid.node,
  );
}
