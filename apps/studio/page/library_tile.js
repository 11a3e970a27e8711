// One flame in the library's grid.

import { attempt, box, element } from "./dom.js";
import { addCard, flipFavourite, library } from "./library.js";
import { pictureOf } from "./library_pictures.js";

/** @param {Card} card */
export const titleOf = (card) => card.name || card.file.replace(/.*[/\\]/, "");

/**
 * It is for the pointer. The keyboard has the buttons under the grid.
 * @param {string} className @param {string} title @param {() => unknown} action
 */
function corner(className, title, action) {
  const made = element("span", { className, title, ariaHidden: "true" });
  made.onclick = (event) => {
    event.stopPropagation();
    attempt(action);
  };
  return made;
}

/**
 * `show` brings it up to date, with a picture of that width.
 * @param {Card} card @param {() => unknown} click
 */
export function tileOf(card, click) {
  const picture = element("img", { alt: "", draggable: false, decoding: "async" });
  const node = box("flame", picture, element("p", {}, titleOf(card)));
  if (card.look) {
    node.append(
      corner("add", "Add this flame to your work", () => addCard(card)),
      corner("star", "Favourite", () => flipFavourite(card)),
    );
  }
  Object.assign(node, { id: `flame-${card.key}`, role: "option", onclick: () => attempt(click) });
  /** @param {number} width */
  const show = (width) => {
    const { address, fault = "" } = pictureOf(card, width) ?? {};
    const isFavourite = library.favourites.has(card.key);
    const [title, ariaLabel] = [
      fault || `${titleOf(card)}\n${card.file}`,
      titleOf(card) + (isFavourite ? ", favourite" : ""),
    ];
    if (address && picture.src !== address) picture.src = address;
    if (node.title !== title || node.ariaLabel !== ariaLabel) Object.assign(node, { title, ariaLabel });
    node.classList.toggle("favourite", isFavourite);
    node.classList.toggle("broken", fault !== "");
  };
  return { node, show };
}
