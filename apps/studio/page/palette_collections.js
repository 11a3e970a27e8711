// The palettes to choose from: those that the user has saved or imported, the built-in ones and flam3's.

import { ask, studio, upload } from "./api.js";
import { commit, records, result, under } from "./database.js";
import { attempt, messageOf } from "./dom.js";
import { colorsOf } from "./palette_colors.js";
import { palette, withColors } from "./palette_recipe.js";
import { look } from "./store.js";

/** @type {Record<"mine" | "builtIn" | "flam3", PaletteCollection> & { imported: PaletteCollection[] }} */
const held = {
  mine: { title: "My palettes", palettes: [] },
  imported: [],
  builtIn: { title: "Built in", palettes: studio.palettes },
  flam3: { title: "flam3", palettes: [] },
};
let all = [held.builtIn];
/** @type {Promise<unknown> | undefined} */
let loading;
/** @type {(() => Promise<unknown>)[]} */
const removals = [];
const otherTabs = new BroadcastChannel("palettes");

/** It is another list whenever anything in it changes. */
export const collections = () => all;

/** @param {Partial<typeof held>} changes */
function hold(changes) {
  Object.assign(held, changes);
  all = [held.mine, ...held.imported, held.builtIn, held.flam3];
  look();
}

/** @param {string} title @param {string} route @param {string} note @returns {Promise<PaletteCollection>} */
const fromServer = (title, route, note) =>
  ask(route).then(
    (palettes) => ({ title, palettes, note }),
    (error) => ({ title, palettes: [], note: messageOf(error).replace(/^for/, "For") }),
  );

/** There is a record for each file. The newest come first. */
async function readImported() {
  const store = records();
  if (!store) return held.imported;
  const [found, keys] = await Promise.all(
    [store.getAll(under("palettes")), store.getAllKeys(under("palettes"))].map(result),
  );
  return found
    .map(({ time, json }, i) => ({ time, key: keys[i], title: String(keys[i][1]), palettes: JSON.parse(json) }))
    .sort((a, b) => b.time - a.time);
}

const readMine = () => fromServer(held.mine.title, "my_palettes", "Save palette puts one here.");

async function readOwn() {
  const [mine, imported] = await Promise.all([readMine(), readImported()]);
  return { mine, imported };
}

/** They are read when they are first wanted. */
export function loadCollections() {
  loading ??= attempt(async () => {
    const [own, flam3] = await Promise.all([readOwn(), fromServer(held.flam3.title, "flam3_palettes", "")]);
    // They are known by their numbers, and many have the same name.
    for (const [number, each] of flam3.palettes.entries()) each.name = `${number} ${each.name}`;
    hold({ ...own, flam3 });
  });
  return loading;
}

otherTabs.onmessage = () => loading && attempt(async () => hold(await readOwn()));

/** @param {Partial<typeof held>} changes */
function share(changes) {
  hold(changes);
  otherTabs.postMessage("");
}

/** @param {PaletteCollection} collection */
async function store(collection) {
  const { key, palettes } = collection;
  await loadCollections();
  await commit((kept) => kept.put({ time: Date.now(), json: JSON.stringify(palettes) }, key));
  share({ imported: [collection, ...held.imported.filter((each) => indexedDB.cmp(each.key, key) !== 0)] });
}

/** @param {File} file @returns {Promise<ListedPalette[]>} */
export async function importFile(file) {
  /** @type {ListedPalette[]} */
  const found = await upload("palettes", file, file.name);
  const palettes = found.map((each) => ({ ...each, name: each.name || file.name }));
  await store({ title: file.name, palettes, key: ["palettes", file.name, file.size, file.lastModified] });
  return palettes;
}

/** @param {PaletteCollection[]} files */
export async function forget(files) {
  await commit((kept) => files.map(({ key }) => key && kept.delete(key)));
  removals.push(() => Promise.all(files.map(store)));
  share({ imported: held.imported.filter((each) => !files.includes(each)) });
}

/** @param {string} name @param {Color[]} colors */
export async function keepAsMine(name, colors) {
  await ask("keep_palette", { name, palette: withColors(palette(), colors) });
  share({ mine: await readMine() });
}

/** @param {ListedPalette} listed */
export async function removeMine(listed) {
  await ask("remove_palette", { id: listed.id });
  removals.push(() => keepAsMine(listed.name, colorsOf(listed)));
  share({ mine: await readMine() });
}

export const canBringBack = () => removals.length > 0;
/** Whatever was last removed or forgotten. */
export const bringBack = () => removals.pop()?.();
