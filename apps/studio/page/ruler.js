// The times, the sound's waveform and a sequence's flames.

import { live } from "./controls.js";
import { shape } from "./dom.js";
import { plot } from "./plot.js";
import { recording } from "./sound.js";
import { frameAt, sheet, span, xOf } from "./span.js";
import { isSequence, lastFrame, playhead, reel, seek, session } from "./store.js";

const [top, height] = [15, 44];

/** @param {number} seconds */
const clockText = (seconds) =>
  seconds < 60
    ? `${Number(seconds.toFixed(2))} s`
    : `${Math.floor(seconds / 60)}:${seconds % 60 < 10 ? "0" : ""}${Number((seconds % 60).toFixed(2))}`;

/** The round times in view, in seconds. */
export function roundTimes() {
  const { from, to, width } = span();
  const least = (70 * (to - from)) / reel().fps / width;
  const steps = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300];
  const step = steps.find((each) => each >= least) ?? 600 * Math.ceil(least / 600);
  const [first, last] = [Math.ceil(from / reel().fps / step), Math.floor(to / reel().fps / step + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
}

/** Over what lies past the last frame. */
export const pastTheEnd = () =>
  shape("rect", { class: "past", x: Math.max(xOf(plot.frames), 0), width: "100%", height: "100%" });

function waveform() {
  const [peaks, seconds] = [recording()?.waveform ?? [], recording()?.seconds ?? 1];
  const columnAt = (/** @type {number} */ x) => Math.floor((frameAt(x) / reel().fps / seconds) * peaks.length);
  const [middle, reach] = [(top + height) / 2, (height - top) / 2 - 1];
  let path = "";
  for (let x = 0; x < span().width; ++x) {
    const first = columnAt(x);
    const own = first < 0 ? [] : peaks.slice(first, Math.max(columnAt(x + 1), first + 1));
    const half = Math.max(reach * Math.min(Math.max(...own) / 255, 1), 0.5);
    if (own.length) path += `M${x + 0.5} ${middle - half}v${2 * half}`;
  }
  return shape("path", { class: "waveform", d: path });
}

/**
 * Each flame is a block while it loops, and a wedge while it changes into the next.
 * @param {number} round
 */
function blocks(round) {
  const length = plot.frames / plot.rounds;
  const { flames, index } = session.work;
  return plot.loops.slice(0, flames.length).flatMap(([begin, end], i) => {
    const [left, right, next] = [begin, end, plot.loops[i + 1]?.[0] ?? length].map((at) => xOf(at + round * length));
    const points = [left, top + 1, right, top + 1, next, height - 1, left, height - 1].join(" ");
    const name = shape("text", { x: 4, y: height - 7 }, flames[i].name || `Flame ${i + 1}`);
    return [
      shape("polygon", { class: i === index ? "block own" : "block", points }),
      shape("svg", { x: left, width: Math.max(next - left, 0) }, name),
    ];
  });
}

function draw() {
  const ticks = roundTimes().flatMap((seconds) => {
    const x = xOf(seconds * reel().fps);
    const label = x < span().width - 36 ? [shape("text", { x: x + 4, y: 11 }, clockText(seconds))] : [];
    return [shape("path", { class: "grid", d: `M${x} 0V${height}` }), ...label];
  });
  return [...ticks, waveform(), ...(isSequence() ? [...Array(plot.rounds).keys()].flatMap(blocks) : []), pastTheEnd()];
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [step, second] = [event.shiftKey ? reel().fps : 1, reel().fps];
  const moves = {
    ArrowLeft: -step,
    ArrowRight: step,
    PageUp: second,
    PageDown: -second,
    Home: -Infinity,
    End: Infinity,
  };
  const move = new Map(Object.entries(moves)).get(event.key);
  if (!move) return;
  event.preventDefault();
  seek(playhead() + move);
}

export function ruler() {
  const names = () => isSequence() && [session.work.index, session.work.flames.map(({ name }) => name)];
  const subject = () => [reel(), Boolean(recording()), plot.frames, plot.loops, names()];
  const attributes = { id: "ruler", role: "slider", "aria-label": "Timeline", "aria-valuemin": 0, height };
  const node = sheet(attributes, subject, draw);
  node.addEventListener("keydown", onKey);
  node.append(
    live(shape("desc", {}), () => {
      node.setAttribute("aria-valuenow", String(playhead()));
      node.setAttribute("aria-valuemax", String(lastFrame()));
    }),
  );
  return node;
}
