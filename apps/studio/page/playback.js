// Moves the playhead in real time. While a sound plays, it is the clock.

import { toast } from "./dom.js";
import { plot } from "./plot.js";
import { recording } from "./sound.js";
import { playhead, reel, seek, view } from "./store.js";

export const speaker = new Audio();
speaker.onerror = () => toast(`This browser cannot play ${reel().sound?.name}. An export will still have it.`, "error");

/** @type {Blob | undefined} */
let loaded;
/** The page's time at the reel's start, in seconds; and the frame that was last set from here. */
let [origin, reached] = [0, -1];
let ticking = 0;
const clock = () => performance.now() / 1000;

/** @param {number} frame */
function startAt(frame) {
  origin = clock() - frame / reel().fps;
  reached = frame;
  if (!loaded || frame / reel().fps >= speaker.duration) return speaker.pause();
  speaker.currentTime = frame / reel().fps;
  // A pause interrupts it, and a fault is reported above.
  speaker.play().catch(() => {});
}

function tick() {
  ticking = requestAnimationFrame(tick);
  if (playhead() !== reached) startAt(playhead());
  if (!speaker.paused && !speaker.error) origin = clock() - speaker.currentTime;
  reached = Math.max(Math.floor((clock() - origin) * reel().fps), reached);
  if (reached >= plot.frames) startAt(0);
  if (reached !== view.frame) seek(reached);
}

export function updatePlayback() {
  const content = recording()?.content;
  if (content !== loaded) {
    [loaded, reached] = [content, -1];
    URL.revokeObjectURL(speaker.src);
    if (content) speaker.src = URL.createObjectURL(content);
    else speaker.removeAttribute("src");
    speaker.load();
  }
  if (view.playing && !ticking) [reached, ticking] = [-1, requestAnimationFrame(tick)];
  if (view.playing) return;
  cancelAnimationFrame(ticking);
  ticking = 0;
  speaker.pause();
}
