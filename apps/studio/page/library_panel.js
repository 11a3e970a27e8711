// The library's search, folders and grid. Its elements last, so it is as it was left when it is opened again.

import { shortcut } from "./commands.js";
import { box, button, element, hint, iconButton } from "./dom.js";
import { addCard, flipFavourite, library, onLibraryChange, openCard, refresh, showLibrary } from "./library.js";
import { chooseFolder, folderRows, offerOwnFolder } from "./library_folders.js";
import { chosenCard, drawGrid, grid, keepPlace, showCards, sizeTiles } from "./library_grid.js";
import { forgetFaults } from "./library_pictures.js";
import { matcher } from "./library_search.js";
import { titleOf } from "./library_tile.js";
import { look, session, subscribe, view } from "./store.js";

const tileWidths = { Small: 80, Medium: 112, Large: 170, Huge: 300 };

const search = element("input", {
  type: "search",
  ariaLabel: "Search the library",
  placeholder: "Search",
  spellcheck: false,
});
search.title = "By name, file, variation or author, or by one of them as in author:ann (Shift+G)";
const onlyFavourites = iconButton("★", "Show only favourites", () => {
  onlyFavourites.ariaPressed = String(onlyFavourites.ariaPressed !== "true");
  filter(true);
});
onlyFavourites.ariaPressed = "false";
const size = element("select", { ariaLabel: "Tile size", title: "Tile size" });
size.append(...Object.entries(tileWidths).map(([name, width]) => element("option", { value: String(width) }, name)));

const count = element("span", { className: "hint" });
const summary = element("span");
const rows = box("rows");
const folders = element("details", {}, element("summary", {}, summary, count), rows);
const progress = element("progress", { ariaLabel: "Reading the folders" });
const notice = Object.assign(element("p", { className: "mistake" }), { role: "status" });
const empty = box("empty");

/** @param {(card: Card) => unknown} action */
const forChosen = (action) => () => {
  const card = chosenCard();
  return card && action(card);
};
const star = Object.assign(button("★", "Favourite (S)", forChosen(flipFavourite)), { ariaLabel: "Favourite" });
const add = Object.assign(button("Add", "Add just this flame to your work (Shift+Enter)", forChosen(addCard)), {
  ariaLabel: "Add to work",
});
const open = Object.assign(button("Open", "Open its file at this flame (Enter)", forChosen(openCard)), {
  ariaLabel: "Open flame",
});
const [title, origin, facts] = [element("strong"), hint(""), hint("")];
const about = box("about", box("row", title, star, add, open), origin, facts);

function describeChosen() {
  const card = chosenCard();
  about.hidden = !card;
  if (!card) return;
  const say = (/** @type {HTMLElement} */ node, /** @type {string} */ text, tip = text) =>
    Object.assign(node, { textContent: text, title: tip });
  say(title, titleOf(card));
  const [, folder, file] = /^(?:(.*)[/\\])?(.*)$/.exec(card.file) ?? [];
  say(origin, [file, card.author && `by ${card.author}`, folder].filter(Boolean).join(" · "), card.path);
  say(
    facts,
    card.error
      .replace(card.path, "")
      .replace(/^:(\d+)/, "Line $1")
      .replace(/^: /, "") || card.variations,
  );
  facts.classList.toggle("mistake", card.error !== "");
  star.ariaPressed = String(library.favourites.has(card.key));
  for (const each of [star, add, open]) each.disabled = !card.look;
}

let shownCount = 0;

/** @param {boolean} fromTop */
function filter(fromTop) {
  const [matches, starred] = [matcher(search.value), onlyFavourites.ariaPressed === "true"];
  const cards = library.cards.filter((card) => (!starred || library.favourites.has(card.key)) && matches(card));
  shownCount = cards.length;
  showCards(cards, fromTop);
  describeCount();
}

function describeCount() {
  const { cards, status, isLoaded } = library;
  const [shown, all] = [shownCount, cards.length].map((number) => number.toLocaleString("en"));
  count.textContent = `${shown === all ? "" : `${shown} of `}${all} flame${cards.length === 1 ? "" : "s"}`;
  empty.hidden = shownCount > 0 || !isLoaded || (status.busy && status.folders.length > 0);
  const advice = cards.length
    ? "No flame matches."
    : status.folders.length
      ? "There are no flames in these folders."
      : "";
  const state = advice + String(status.folders.length);
  if (state === empty.dataset.state) return;
  empty.dataset.state = state;
  const invitation = () => [
    hint("The library shows the flames in the folders that you add, and in pictures that carry them."),
    button("Choose a folder", "", chooseFolder, "primary"),
    ...offerOwnFolder(),
  ];
  empty.replaceChildren(...(advice ? [hint(advice)] : invitation()));
}

function listFolders() {
  const number = library.status.folders.length;
  const hadFocus = rows.contains(document.activeElement) || empty.contains(document.activeElement);
  summary.textContent = `${number || "No"} folder${number === 1 ? "" : "s"}`;
  rows.replaceChildren(...folderRows(), ...(number ? offerOwnFolder() : []));
  if (hadFocus) (rows.querySelector(".removed")?.querySelector("button") ?? search).focus();
}

let before = { cards: library.cards, favourites: library.favourites, folders: "" };

onLibraryChange(() => {
  const { cards, favourites, status, fault } = library;
  const now = { cards, favourites, folders: JSON.stringify(status.folders) };
  progress.classList.toggle("busy", status.busy);
  progress.title = `${status.read} of ${status.files} files`;
  if (status.read) Object.assign(progress, { max: status.files, value: status.read });
  else progress.removeAttribute("value");
  if (notice.textContent !== (fault || status.notice)) notice.textContent = fault || status.notice;
  if (cards !== before.cards || now.folders !== before.folders) listFolders();
  if (cards !== before.cards || favourites !== before.favourites) filter(false);
  else describeCount();
  before = now;
});

async function rescan() {
  forgetFaults();
  await refresh();
  drawGrid();
}

const root = box(
  "library",
  box("row find", search, onlyFavourites, size),
  box(
    "folders",
    folders,
    box("row", iconButton("+", "Add a folder", chooseFolder), iconButton("↻", "Look for changes", rescan)),
  ),
  progress,
  notice,
  box("shown", grid, empty),
  about,
);
about.hidden = empty.hidden = true;

search.oninput = () => filter(true);
search.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown" && event.key !== "Enter") return;
  event.preventDefault();
  grid.focus();
});
grid.addEventListener("change", describeChosen);
size.onchange = () => {
  sizeTiles(Number(size.value));
  localStorage.setItem("library tiles", size.value);
};
size.value = String(tileWidths.Medium);
try {
  size.value = localStorage.getItem("library tiles") ?? size.value;
} catch {
  // A browser that keeps nothing has been warned of.
}
sizeTiles(Number(size.value) || tileWidths.Medium);

function build() {
  // Closed and opened within one frame, the grid is scrolled to its top and no resizing is seen.
  queueMicrotask(keepPlace);
  return [root];
}

/** @type {Panel} */
export const libraryPanel = { title: "Library", structure: () => 0, build };

function beginSearch() {
  look({ drawer: libraryPanel.title });
  search.select();
  search.focus();
}
shortcut("Shift+G", beginSearch, { title: "Search the library" });

// A save, or another program, may have changed a file.
let { stamps } = session;
subscribe(() => {
  showLibrary(view.drawer === libraryPanel.title);
  if (stamps !== session.stamps) refresh();
  stamps = session.stamps;
});
addEventListener("focus", () => refresh());
