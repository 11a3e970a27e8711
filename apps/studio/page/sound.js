// The reel names its sound by id. The browser keeps the file, at ["sound", file, id], and sends it to any server that
// lacks it.

import { Forgotten, upload } from "./api.js";
import { commit, file, read } from "./database.js";
import { attempt, toast } from "./dom.js";
import { adjustReel, look, reel, settle } from "./store.js";

/** @typedef {{ content: Blob, seconds: number, waveform: number[] }} Recording Its waveform runs from 0 to 255. */

/**
 * Those that this tab has used, by id.
 * @type {Map<string, Recording | undefined>}
 */
export const recordings = new Map();

/** @param {string} id @returns {Promise<Recording | undefined>} */
async function load(id) {
  const recording = recordings.get(id) ?? (await read(["sound", file, id]))[0];
  recordings.set(id, recording);
  return recording;
}

/** That of the reel, once it has been read. */
export function recording() {
  const id = reel().sound?.id;
  if (id && !recordings.has(id)) {
    recordings.set(id, undefined);
    attempt(() => load(id).then(() => look()));
  }
  return id ? recordings.get(id) : undefined;
}

/** @param {File} chosen */
export async function useSound(chosen) {
  const { id, ...facts } = await upload("add_sound", chosen, chosen.name);
  // A File can no longer be read once the one on the disk has changed.
  const made = { content: new Blob([await chosen.arrayBuffer()], { type: chosen.type }), ...facts };
  recordings.set(id, made);
  await commit((all) => all.put(made, ["sound", file, id]));
  adjustReel({ sound: { id, name: chosen.name }, seconds: 0 });
  settle();
  toast(`${chosen.name} sets the length. A control's ∿ makes it follow the sound.`);
}

/**
 * Tries again with the reel's sound sent, if the server lacks that.
 * @template T @param {() => Promise<T>} send
 */
export async function withSound(send) {
  const { sound } = reel();
  try {
    return await send();
  } catch (error) {
    const kept = error instanceof Forgotten && sound && (await load(sound.id));
    if (!kept) throw error;
    await upload("add_sound", kept.content, sound.name);
    return send();
  }
}
