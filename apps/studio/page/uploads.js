// A file that came through the browser has no path at which Save could find its broken flames, to write them again.
// So the browser keeps such a file, at ["upload", file, name], until it has been saved.

import { upload } from "./api.js";
import { commit, file, read } from "./database.js";

/** @param {File} content */
export async function keepUpload(content) {
  // A File only points to the disk, where it may change.
  const copy = new Blob([await content.arrayBuffer()]);
  await commit((all) => all.put(copy, ["upload", file, content.name]));
}

/** @param {string} name */
export const forgetUpload = (name) => commit((all) => all.delete(["upload", file, name]));

/**
 * Gives it to the server, which may have forgotten it.
 * @param {string} name
 */
export async function recallUpload(name) {
  for (const content of await read(["upload", file, name])) await upload("recall_upload", content, name);
}
