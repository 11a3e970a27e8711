// Choosing a variation by what it does to a grid.

import { studio } from "./api.js";
import { pressed, refreshAll } from "./controls.js";
import { builtIn, flavorOf, formulasIn, hasOldBlurs, sharedParameters, stagedName } from "./dialect.js";
import { box, button, element, hint, openDialog } from "./dom.js";
import { starters } from "./starters.js";
import { flame } from "./store.js";
import { thumbnail } from "./thumbnails.js";

export const stagesHelp =
  "Summed variations add up. A pre variation changes their input, and a post variation their sum.";

const favourites =
  "linear spherical julian juliascope swirl disc bubble blur gaussian_blur elliptic splits waves2 curl eyefish cylinder polar sinusoidal hemisphere mobius bipolar loonie ngon".split(
    " ",
  );

/**
 * For the flame that is being edited.
 * @param {string} name @returns {Variation}
 */
export function newVariation(name, formula = "") {
  const usual = builtIn.get(name.toLowerCase())?.parameters.map((each) => [each.name, each.usual]) ?? [];
  const parameters = formula ? {} : { ...Object.fromEntries(usual), ...starters[name], ...sharedParameters(flame()) };
  return { name, weight: 1, parameters, stage: 1, flavor: flavorOf(flame()), formula };
}

/** @param {Variation} variation */
function gridThrough(variation) {
  const grid = structuredClone(studio.blank);
  const [layer] = grid.layers;
  const [plain] = layer.xforms;
  const lines = 10;
  layer.xforms = [...Array(2 * lines).keys()].map((i) => {
    const offset = ((i % lines) / (lines - 1) - 0.5) * 2;
    const post =
      i < lines ? { a: 2, b: 0, c: 0, d: 0.01, e: 0, f: offset } : { a: 0.01, b: 0, c: 0, d: 2, e: offset, f: 0 };
    return { ...plain, post, color: i < lines ? 0 : 1, color_speed: 1, variations: [newVariation("square")] };
  });
  layer.finals = [{ ...plain, color_speed: 0, variations: [variation] }];
  layer.palette.colors = [
    { r: 1, g: 0.58, b: 0.28, a: 1 },
    { r: 0.35, g: 0.7, b: 1, a: 1 },
  ];
  Object.assign(grid.tone, { brightness: 3, gamma: 2.5, highlight_power: 1 });
  grid.camera.scale = 30;
  return Object.assign(grid, { width: 100, height: 100, quality: 15 });
}

/** @type {Map<string, Flame>} */
const grids = new Map();

/**
 * A list that makes its tiles a batch at a time, as its end comes near.
 * @template Item @param {(item: Item) => HTMLElement} tileOf
 */
function growingList(tileOf) {
  const batch = 96;
  const list = box("tiles variations");
  /** @type {Item[]} */
  let rest = [];
  const watcher = new IntersectionObserver((changes) => changes.some((each) => each.isIntersecting) && grow());
  function grow() {
    watcher.disconnect();
    const tiles = rest.splice(0, batch).map(tileOf);
    list.append(...tiles);
    if (rest.length) for (const tile of tiles.slice(-batch / 4)) watcher.observe(tile);
  }
  /** @param {Item[]} items */
  function show(items) {
    rest = [...items];
    list.replaceChildren(...(items.length ? [] : [hint("None matches.")]));
    list.scrollTop = 0;
    grow();
  }
  return { list, show };
}

/** @param {(variation: Variation) => void} take @param {number} first The stage that is chosen at first. */
export function pickVariation(take, first = 1) {
  let chosen = first;
  /** A prefix in the search decides it. */
  const stage = () => (/^\s*pre[_ ]/i.test(search.value) ? 0 : /^\s*post[_ ]/i.test(search.value) ? 2 : chosen);
  const search = element("input", { type: "search", className: "gap" });
  const rank = (/** @type {VariationInfo} */ info) => favourites.indexOf(info.name.toLowerCase()) + 1 || 1000;
  const own = new Map(
    formulasIn(flame()).map(({ name, formula }) => [
      `${name} ${formula}`,
      { name, formula, family: "", description: "A formula of this flame" },
    ]),
  );
  const builtIns = studio.variations.map((info) => ({ ...info, formula: "", rank: rank(info) }));
  const all = [...own.values(), ...builtIns.sort((a, b) => a.rank - b.rank)];
  const { list, show } = growingList((/** @type {(typeof all)[number]} */ info) => {
    const variation = newVariation(info.name, info.formula);
    const key = JSON.stringify(variation);
    const choose = () => {
      dialog.close();
      take({ ...structuredClone(variation), stage: stage() });
    };
    const grid = () => grids.get(key) ?? /** @type {Flame} */ (grids.set(key, gridThrough(variation)).get(key));
    const tile = button(stagedName({ ...variation, stage: stage() }, flame()), info.description, choose, "tile");
    tile.prepend(thumbnail(grid, 112, 112));
    return tile;
  });
  search.placeholder = `Search ${all.length} variations, by name or by what they do`;
  function filter() {
    const text = search.value
      .trim()
      .toLowerCase()
      .replace(/^(pre|post)[_ ]/, "");
    const meant = stage() === 0 && text === "blur" && hasOldBlurs(flame()) ? "gaussian_blur" : text;
    const closeness = (/** @type {string} */ name) =>
      3 * Number(name === meant) + Number(name.startsWith(text)) + Number(name.includes(text));
    const found = all.filter(({ name, family, description }) => {
      const words = `${name} ${family} ${description}`.toLowerCase();
      return text.split(/\s+/).every((word) => words.includes(word));
    });
    show(found.sort((a, b) => closeness(b.name.toLowerCase()) - closeness(a.name.toLowerCase())));
  }
  search.oninput = () => {
    filter();
    refreshAll();
  };
  filter();
  const stages = ["Pre", "Summed", "Post"].map((name, index) => {
    const choose = () => {
      chosen = index;
      search.value = search.value.replace(/^\s*(pre|post)[_ ]/i, "");
      search.dispatchEvent(new Event("input"));
      search.focus();
    };
    return pressed(button(name, stagesHelp, choose), () => stage() === index);
  });
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  };
  const dialog = openDialog(
    "Choose a variation",
    "large",
    box("row", search, ...stages),
    hint("Each picture shows what the variation does to a square grid."),
    list,
  );
}
