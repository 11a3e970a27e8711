// Small pictures, drawn when they come into view, and few at a time so that the preview is not held up.

import { request } from "./api.js";
import { element, messageOf } from "./dom.js";

/** @type {Map<Element, () => Promise<void>>} */
const waiting = new Map();
/** @type {WeakMap<Element, () => Promise<void>>} */
const tasks = new WeakMap();
/** @type {WeakMap<Flame, Promise<Blob>>} */
const pictures = new WeakMap();
let running = 0;

async function work() {
  if (running === Math.max(Math.min(navigator.hardwareConcurrency, 4), 2)) return;
  running += 1;
  for (const [node, task] of waiting) {
    waiting.delete(node);
    watcher.unobserve(node);
    if (node.isConnected) await task();
  }
  running -= 1;
}

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    const task = tasks.get(target);
    if (isIntersecting && task) waiting.set(target, task);
    else waiting.delete(target);
    work();
  }
});

/**
 * It fits within `width` and `height`.
 * @param {() => Flame | Promise<Flame>} source @param {number} width @param {number} height
 */
export function thumbnail(source, width, height) {
  const canvas = element("canvas", { width, height, className: "thumbnail" });
  tasks.set(canvas, async () => {
    try {
      const flame = await source();
      const fit = Math.min(width / flame.width, height / flame.height);
      const size = { width: Math.ceil(flame.width * fit - 0.5) || 1, height: Math.ceil(flame.height * fit - 0.5) || 1 };
      const picture = pictures.get(flame) ?? request("thumbnail", { flame, ...size }).then((reply) => reply.blob());
      pictures.set(flame, picture);
      const bitmap = await createImageBitmap(await picture);
      canvas.getContext("2d")?.drawImage(bitmap, (width - bitmap.width) / 2, (height - bitmap.height) / 2);
      canvas.classList.add("ready");
    } catch (error) {
      canvas.title = messageOf(error);
    }
  });
  watcher.observe(canvas);
  return canvas;
}
