// The library's flames, of which only the rows in view are elements.

import { attempt, box } from "./dom.js";
import { addCard, flipFavourite, openCard } from "./library.js";
import { wantPictures } from "./library_pictures.js";
import { tileOf } from "./library_tile.js";
import { clamp } from "./tracks.js";

const [gap, captionHeight] = [8, 20];
/** Those that the server is asked for, so that a dock's every width does not draw them anew. */
const pictureWidths = [192, 384, 768];
/** A browser's elements are only so high. */
const mostRows = 25_000;

const sheet = box("sheet");
export const grid = box("flames", sheet);
Object.assign(grid, { role: "listbox", ariaLabel: "Flames", tabIndex: 0 });

/** @type {Card[]} */
let cards = [];
let chosen = 0;
/** Until the user has chosen a card, the first is the one, whatever comes before it. */
let hasChosen = false;
let leastWidth = 112;
let layout = { columns: 1, width: 0, pitch: 1, height: 0 };
/** An element that leaves the page forgets how far it was scrolled. */
let scrolled = 0;
/** @type {Map<string, ReturnType<typeof tileOf> & { place?: string }>} */
let tiles = new Map();

/** @returns {Card | undefined} */
export const chosenCard = () => cards[chosen];

export function drawGrid() {
  const { columns, width, pitch, height } = layout;
  const between = (/** @type {number} */ top, /** @type {number} */ bottom) =>
    [Math.floor(top / pitch), Math.ceil(bottom / pitch)].map((row) =>
      height ? clamp(row * columns, 0, cards.length) : 0,
    );
  const [first, end] = between(scrolled - pitch, scrolled + height + pitch);
  const pictureWidth = pictureWidths.find((each) => each >= 0.9 * width * devicePixelRatio) ?? 768;
  const old = tiles;
  tiles = new Map();
  for (let i = first; i < end; i++) {
    const card = cards[i];
    /** @type {ReturnType<typeof tileOf> & { place?: string }} */
    const tile = old.get(card.key + card.look) ?? tileOf(card, () => click(card));
    tiles.set(card.key + card.look, tile);
    tile.show(pictureWidth);
    const place = String([i, i === chosen, cards.length, columns, width]);
    if (place === tile.place) continue;
    const [left, top] = [gap + (i % columns) * (width + gap), gap + Math.floor(i / columns) * pitch];
    Object.assign(tile.node.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
    Object.assign(tile.node, { ariaSelected: i === chosen, ariaPosInSet: i + 1, ariaSetSize: cards.length });
    tile.place = place;
    if (!tile.node.isConnected) sheet.append(tile.node);
  }
  for (const [key, { node }] of old) if (!tiles.has(key)) node.remove();
  const [seen, unseen] = between(scrolled, scrolled + height);
  const inTurn = [...cards.slice(seen, unseen + 2 * (unseen - seen)), ...cards.slice(first, seen)];
  wantPictures(inTurn, pictureWidth, drawGrid);
}

/**
 * The `anchor`, if it is still among the cards, comes first in view, scrolled out by `offset`. With none, the first does.
 * @param {Card | undefined} anchor @param {number} offset
 */
function layOut(anchor, offset) {
  const room = grid.clientWidth - gap;
  const columns = Math.max(Math.floor(room / (leastWidth + gap)), Math.ceil(cards.length / mostRows), 1);
  const width = Math.floor(room / columns - gap);
  if (room > 0) layout = { ...layout, columns, width, pitch: Math.ceil((width * 2) / 3) + captionHeight + gap };
  layout.height = grid.clientHeight;
  sheet.style.height = `${Math.ceil(cards.length / layout.columns) * layout.pitch + gap}px`;
  const index = anchor ? cards.findIndex(({ key }) => key === anchor.key) : 0;
  if (index >= 0) scrolled = Math.floor(index / layout.columns) * layout.pitch + offset;
  if (room > 0 && Math.abs(grid.scrollTop - scrolled) >= 1) grid.scrollTop = scrolled;
  if (room > 0) scrolled = grid.scrollTop;
  drawGrid();
}

/**
 * The first card in view, and how far it is scrolled out.
 * @returns {[Card | undefined, number]}
 */
const readersPlace = () =>
  scrolled ? [cards[Math.floor(scrolled / layout.pitch) * layout.columns], scrolled % layout.pitch] : [undefined, 0];

/** @param {number} index */
function choose(index) {
  chosen = clamp(index, 0, Math.max(cards.length - 1, 0));
  grid.setAttribute("aria-activedescendant", cards.length ? `flame-${cards[chosen].key}` : "");
  grid.dispatchEvent(new Event("change"));
}

/** @param {Card[]} shown @param {boolean} fromTop Otherwise the reader keeps their place. */
export function showCards(shown, fromTop) {
  const [[anchor, offset], before] = [readersPlace(), chosenCard()];
  cards = shown;
  const index = cards.findIndex(({ key }) => key === before?.key);
  hasChosen &&= !fromTop;
  choose(hasChosen ? (index < 0 ? chosen : index) : 0);
  layOut(fromTop ? undefined : anchor, fromTop ? 0 : offset);
}

/** @param {number} width The tiles grow from this to fill their row. */
export function sizeTiles(width) {
  leastWidth = width;
  layOut(readersPlace()[0], 0);
}

/** @param {Card} card */
function click(card) {
  hasChosen = true;
  choose(cards.findIndex(({ key }) => key === card.key));
  drawGrid();
  return openCard(card);
}

/** @param {number} index */
function goTo(index) {
  hasChosen = true;
  choose(index);
  const top = Math.floor(chosen / layout.columns) * layout.pitch;
  grid.scrollTop = Math.min(Math.max(grid.scrollTop, top + layout.pitch + gap - layout.height), top);
  scrolled = grid.scrollTop;
  drawGrid();
}

grid.addEventListener("keydown", (event) => {
  const [card, { columns, height, pitch }] = [chosenCard(), layout];
  if (!card || event.ctrlKey || event.metaKey || event.altKey) return;
  const page = columns * Math.max(Math.floor(height / pitch), 1);
  const up = chosen < columns ? 0 : -columns;
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: up, ArrowDown: columns, PageUp: -page, PageDown: page };
  const move = Reflect.get({ ...moves, Home: -cards.length, End: cards.length }, event.key);
  const action =
    event.key === "Enter" ? (event.shiftKey ? addCard : openCard) : /^s$/i.test(event.key) && flipFavourite;
  if (move === undefined && !action) return;
  event.preventDefault();
  goTo(chosen + (move ?? 0));
  if (action && !event.repeat) attempt(() => action(card));
});
grid.onscroll = () => {
  if (!grid.clientHeight) return;
  scrolled = grid.scrollTop;
  drawGrid();
};
export const keepPlace = () => layOut(...readersPlace());
new ResizeObserver(keepPlace).observe(grid);
