// What an export of another shape than the flame's will show.

import { request } from "./api.js";
import { element, messageOf } from "./dom.js";
import { shownFlame } from "./store.js";

/** A small picture of how the flame lies in a frame of some shape. */
export function framing() {
  const side = 180;
  const node = element("canvas", {
    width: side,
    height: side,
    className: "framing",

    ariaLabel: "Framing",
  });
  let [wanted, drawn, isDrawing] = [0, 0, false];
  /** @param {number} shape Its width over its height. */
  async function show(shape) {
    if (shape > 0) wanted = shape;
    if (isDrawing || drawn === wanted) return;
    [drawn, isDrawing] = [wanted, true];
    const [width, height] = [Math.min(drawn, 1), Math.min(1 / drawn, 1)].map((share) => Math.ceil(side * share));
    try {
      const picture = await (await request("thumbnail", { flame: shownFlame(), width, height })).blob();
      const bitmap = await createImageBitmap(picture);
      Object.assign(node, { width, height }).getContext("2d")?.drawImage(bitmap, 0, 0);
    } catch (error) {
      node.title = messageOf(error);
    }
    isDrawing = false;
    show(wanted);
  }
  return { node, show };
}
