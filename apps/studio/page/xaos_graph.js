// Xaos as a graph. The xforms stand on a ring, with each chain's together on a band, and the other ways cross the ring.

import { attempt, follow, shape } from "./dom.js";
import { chains } from "./outline.js";
import { redrawn } from "./redrawn.js";
import { chosen, isChosen, pick } from "./selection.js";
import { layer } from "./store.js";
import { xformColor } from "./triangles.js";
import { allIndices, chancesAfter, toggleXaos, xaosAt, xaosRows } from "./xaos.js";

const nodeRadius = 10;
/** With more, only the chosen xforms' ways are drawn. */
const mostXformsWithAllWays = 50;

/** @param {number[][]} all */
function ringOf(all) {
  const gap = 0.25;
  const places = all.flat().length + gap * all.length;
  const radius = Math.max((places * 28) / (2 * Math.PI), 62);
  /** @type {number[]} */
  const angles = [];
  let place = -(all[0].length - 1) / 2;
  for (const chain of all) {
    for (const index of chain) angles[index] = (2 * Math.PI * place++) / places - Math.PI / 2;
    place += gap;
  }
  /** @param {number} angle @returns {Point} */
  const at = (angle, reach = radius) => [reach * Math.cos(angle), reach * Math.sin(angle)];
  return { radius, angles, at };
}

/** @typedef {ReturnType<typeof ringOf>} Ring */

/** @param {Point} tip @param {Point} from Any point behind it. */
function arrowHead([x, y], from) {
  const angle = Math.atan2(y - from[1], x - from[0]);
  const [left, right] = [-0.45, 0.45].map((turn) => [x - 6 * Math.cos(angle + turn), y - 6 * Math.sin(angle + turn)]);
  return `M${left}L${x},${y}L${right}`;
}

/**
 * It leaves and arrives on different sides of a node, so that the way back is another line.
 * @param {Ring} ring @param {number} from @param {number} to
 */
function way({ radius, angles, at }, from, to, hasHead = true) {
  const isLoop = from === to;
  const [rim, aside] = [radius + (isLoop ? 1 : -1) * (nodeRadius + 1), (isLoop ? 5 : 3) / radius];
  const [start, end] = [at(angles[from] + aside, rim), at(angles[to] - aside, rim)];
  const pull = isLoop ? rim + 16 : rim * 0.72 * Math.cos((angles[from] - angles[to]) / 2) ** 2;
  const [one, other] = [
    at(angles[from] + (isLoop ? 2.5 * aside : 0), pull),
    at(angles[to] - (isLoop ? 2.5 * aside : 0), pull),
  ];
  return `M${start}C${one} ${other} ${end}${hasHead ? arrowHead(end, other) : ""}`;
}

/** @param {Ring} ring @param {number[]} chain */
function band({ radius, angles, at }, chain) {
  const arcs = chain.slice(1).map((index) => `A${radius},${radius} 0 0 1 ${at(angles[index])}`);
  const heads = chain.slice(1).map((index, i) => {
    const tip = (angles[chain[i]] + angles[index]) / 2 + 2.5 / radius;
    return arrowHead(at(tip), at(tip - 0.01));
  });
  const d = `M${at(angles[chain[0]])}${arcs.join("")}`;
  return [shape("path", { class: "band", d }), shape("path", { class: "link", d: heads.join("") })];
}

/** @param {Ring} ring @param {number[][]} all */
function ways(ring, all) {
  const next = new Map(all.flatMap((chain) => chain.map((index, place) => [index, chain[place + 1]])));
  const indices = allIndices();
  const isDrawn = (/** @type {number} */ from, /** @type {number} */ to) =>
    xaosAt(from, to) > 0 && next.get(from) !== to;
  const faint = (indices.length > mostXformsWithAllWays ? [] : indices).flatMap((from) =>
    indices.filter((to) => isDrawn(from, to)).map((to) => way(ring, from, to, indices.length <= 8)),
  );
  // A chain is entered at its first xform and left from its last.
  const lit = all.filter((chain) => chain.some(isChosen)).slice(0, 8);
  const entries = lit.flatMap(([to]) => indices.filter((from) => isDrawn(from, to)).map((from) => way(ring, from, to)));
  const exits = lit.flatMap((chain) => {
    const from = chain[chain.length - 1];
    const chances = chancesAfter(from);
    return indices
      .filter((to) => isDrawn(from, to))
      .map((to) =>
        shape("path", { d: way(ring, from, to), color: xformColor(from), "stroke-width": 0.8 + 2.5 * chances[to] }),
      );
  });
  const opacity = Math.max(Math.min(2.5 / Math.sqrt(faint.length || 1), 0.5), 0.07);
  return [
    shape("path", { class: "faint", d: faint.join(""), opacity }),
    shape("path", { class: "entry", d: entries.join("") }),
    ...exits,
  ];
}

/**
 * A click chooses it, and a drag to another opens or closes the way there.
 * @param {PointerEvent} start @param {number} from @param {SVGElement} graph @param {Point} place
 */
function dragWay(start, from, graph, place) {
  if (start.button !== 0) return;
  const line = graph.appendChild(shape("path", { class: "pulled" }));
  let to = from;
  /** @param {PointerEvent} event */
  function move({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      line instanceof SVGGraphicsElement ? line.getScreenCTM()?.inverse() : undefined,
    );
    line.setAttribute("d", `M${place}L${x},${y}`);
    to = Number(document.elementFromPoint(clientX, clientY)?.closest(".node")?.getAttribute("data-index") ?? -1);
  }
  follow(start, move, () => {
    line.remove();
    if (to >= 0) attempt(() => (to === from ? pick(from, start) : toggleXaos(from, to)));
  });
}

/** @param {SVGElement} graph @param {Point} place @param {number} index */
function node(graph, place, index) {
  const { name, variations, opacity } = layer().xforms[index];
  const title = `${name || variations.map((each) => each.name).join(" + ")}\nDrag to another xform to open or close the way there`;
  const kind = `node${opacity === 0 ? " unseen" : ""}${isChosen(index) ? " lit" : ""}`;
  const made = shape(
    "g",
    { class: kind, "data-index": index, color: xformColor(index), transform: `translate(${place})` },
    shape("circle", { r: nodeRadius }),
    shape("text", {}, String(index + 1)),
    shape("title", {}, title),
  );
  made.onpointerdown = (start) => dragWay(start, index, graph, place);
  return made;
}

export function xaosGraph() {
  const graph = shape("svg", { class: "xaos-graph", role: "img" });
  function draw() {
    const all = chains();
    const [ring, linked] = [ringOf(all), all.filter((chain) => chain.length > 1)];
    const reach = ring.radius + nodeRadius + 16;
    graph.setAttribute("viewBox", [-reach, -reach, 2 * reach, 2 * reach].join(" "));
    graph.style.setProperty("--side", `${2.2 * reach}px`);
    const texts = linked.map((chain) => chain.map((index) => index + 1).join(" → "));
    graph.ariaLabel = `Chains: ${texts.join(", ") || "none"}`;
    const nodes = allIndices().map((index) => node(graph, ring.at(ring.angles[index]), index));
    graph.replaceChildren(...linked.flatMap((chain) => band(ring, chain)), ...ways(ring, all), ...nodes);
  }
  const looks = () => layer().xforms.map(({ weight, opacity, name }) => [weight, opacity === 0, name]);
  return redrawn(graph, () => [xaosRows(), chains(), chosen(), looks()], draw);
}
