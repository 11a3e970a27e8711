// What the library holds. The server is asked only while it is shown.

import { ask, Forgotten, request } from "./api.js";
import { messageOf } from "./dom.js";
import { append, flamesOf, takeFile } from "./files.js";
import { select, session } from "./store.js";

export const library = {
  /** @type {LibraryStatus} */
  status: { folders: [], favourites: [], busy: false, read: 0, files: 0, notice: "", revision: -1 },
  /** @type {Card[]} */
  cards: [],
  /** @type {Set<string>} */
  favourites: new Set(),
  isLoaded: false,
  fault: "",
};

/** @type {(() => void)[]} */
const listeners = [];
/** @param {() => void} listener */
export const onLibraryChange = (listener) => listeners.push(listener);

/** @param {string} path @param {string} folder */
export const liesIn = (path, folder) =>
  path.startsWith(folder) && /[/\\]/.test(path.slice(folder.length - 1, folder.length + 1));

const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {string} listing @param {LibraryStatus["folders"]} folders */
function cardsIn(listing, folders) {
  /** @type {{ id: string, path: string, file: string, cards: Card[] }[]} */
  const packs = [];
  for (const line of listing.split("\n").slice(0, -1)) {
    const [id, ...fields] = line.split("\t");
    if (id) {
      const [path] = fields;
      const folder = folders.find((each) => liesIn(path, each.path))?.path ?? "";
      packs.push({ id, path, file: path.slice(folder.length).replace(/^[/\\]/, ""), cards: [] });
      continue;
    }
    const [print, look, name, author, variations, error] = fields;
    const { id: pack, path, file, cards } = packs[packs.length - 1];
    cards.push({ key: `${pack}:${print}`, look, name, author, variations, error, path, file });
  }
  return packs.sort((a, b) => collator.compare(a.path, b.path)).flatMap((pack) => pack.cards);
}

let isShown = false;
let timer = 0;
let turn = Promise.resolve();

/** @param {string} route @param {object} body */
async function exchange(route, body) {
  const began = performance.now();
  try {
    /** @type {LibraryStatus} */
    const status = await ask(route, body);
    if (status.revision !== library.status.revision)
      library.cards = cardsIn(await (await request("library_list")).text(), status.folders);
    if (String(status.favourites) !== String(library.status.favourites))
      library.favourites = new Set(status.favourites);
    Object.assign(library, { status, isLoaded: true, fault: "" });
  } finally {
    for (const listener of listeners) listener();
    clearTimeout(timer);
    // A large library is listed again the less often.
    const pause = library.status.busy ? 200 + 4 * (performance.now() - began) : 3000;
    if (isShown) timer = setTimeout(() => refresh(false), pause);
  }
}

/**
 * Each of these routes answers with the status. They go in turn, so that an old one never replaces a newer.
 * @param {string} route @param {object} body
 */
function change(route, body) {
  const done = turn.then(() => exchange(route, body));
  turn = done.catch(() => {});
  return done;
}

/** Unless told otherwise, it looks for files that have changed. */
export async function refresh(rescan = true) {
  if (!isShown) return;
  await change("library", { rescan }).catch((error) => {
    library.fault = messageOf(error);
    for (const listener of listeners) listener();
  });
}

/** @param {boolean} shown */
export function showLibrary(shown) {
  if (shown === isShown) return;
  isShown = shown;
  refresh();
}

/** @param {string} path */
export const addFolder = (path) => change("library_add", { path });
/** @param {string} id */
export const removeFolder = (id) => change("library_remove", { id });
/** @param {Card} card */
export const flipFavourite = ({ key }) => change("library_star", { key, on: !library.favourites.has(key) });

/** @param {string} route @param {Card} card */
async function askFor(route, { key }, elsewhere = false) {
  try {
    return await ask(route, { key, elsewhere });
  } catch (error) {
    if (error instanceof Forgotten) refresh();
    throw error;
  }
}

/** @type {Card | undefined} */
let opening;

/**
 * Its file takes the place of the work, unless it is the work. Of two that are asked for at once, the later opens.
 * @param {Card} card
 */
export async function openCard(card) {
  if (opening === card) return;
  opening = card;
  try {
    /** @type {{ path: string, entries: Entry[] }} */
    const { path, entries } = await askFor("library_flame", card);
    if (opening !== card) return;
    const text = entries[0].flame?.original.text;
    const isIt = (/** @type {Flame} */ flame) => flame.original.text === text;
    const index = text && path === session.work.path ? session.work.flames.findIndex(isIt) : -1;
    if (index >= 0) return select(index);
    /** @type {ReadFile & { place: number }} */
    const file = await askFor("library_file", card);
    if (opening !== card) return;
    const count = (/** @type {Entry[]} */ some) => some.filter(({ flame }) => flame).length;
    const place = count(file.entries.slice(0, file.place));
    // A flame that has been saved since it was opened has another text there.
    const isOpen = path === session.work.path && file.stamp === session.stamps[path];
    await (isOpen && count(file.entries) === session.work.flames.length ? select(place) : takeFile(file, place));
  } finally {
    if (opening === card) opening = undefined;
  }
}

/** @param {Card} card */
export const addCard = async (card) => append(flamesOf((await askFor("library_flame", card, true)).entries));
