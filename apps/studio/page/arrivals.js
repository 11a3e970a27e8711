// What is chosen, pasted or dropped.

import { upload } from "./api.js";
import { isTyping } from "./commands.js";
import { attempt, box, chooseFiles, element, finishTyping, hint, messageOf } from "./dom.js";
import { append, flamesOf, take } from "./files.js";
import { importPalettes } from "./palette_browser.js";
import { paletteFromPicture } from "./palette_files.js";
import { useSound } from "./sound.js";
import { forgetUpload, keepUpload } from "./uploads.js";

/** @param {File} file */
const isPalette = async (file) =>
  /\.(ugr|gradient|ggr|map)$/i.test(file.name) || (await file.slice(0, 1000).text()).includes("<palettes");

/**
 * It is null for a picture that carries no flame. One file's fault does not keep the others from opening.
 * @param {"open" | "paste"} route @param {File} file @returns {Promise<Entry[] | null>}
 */
async function entriesIn(route, file) {
  try {
    return await upload(route, file, file.name);
  } catch (error) {
    if (file.type.startsWith("image/") && /has no flame in|there is no <flame>/.test(messageOf(error))) return null;
    return [{ flame: null, id: "", error: messageOf(error), unsupported: [] }];
  }
}

/**
 * Opens or adds their flames, and gives the pictures that carry none. It gives nothing if the user keeps the work.
 * @param {"open" | "paste"} route @param {File[]} files
 */
async function receiveFlames(route, files) {
  const read = await Promise.all(files.map(async (file) => ({ file, entries: await entriesIn(route, file) })));
  const flames = flamesOf(read.flatMap(({ entries }) => entries ?? []));
  const first = read.find(({ entries }) => entries?.some((entry) => entry.flame));
  if (route === "paste") append(flames);
  else if (first) {
    if (!(await take({ flames, index: 0, name: first.file.name, path: "" }))) return null;
    await (first.entries?.every((entry) => entry.flame) ? forgetUpload(first.file.name) : keepUpload(first.file));
  }
  return read.flatMap(({ file, entries }) => (entries ? [] : [file]));
}

/**
 * Flames come first, so that a sound, palette or picture that comes with them is theirs.
 * @param {"open" | "paste"} route @param {File[]} given
 */
async function receive(route, given) {
  const sounds = given.filter(({ type }) => type.startsWith("audio/"));
  const arePalettes = await Promise.all(given.map(isPalette));
  const palettes = given.filter((_, i) => arePalettes[i]);
  const pictures = await receiveFlames(
    route,
    given.filter((file) => ![...sounds, ...palettes].includes(file)),
  );
  if (!pictures) return;
  if (sounds.length) await attempt(() => useSound(sounds[0]));
  for (const file of palettes) await attempt(() => importPalettes([file]));
  if (pictures.length) await paletteFromPicture(pictures[0]);
}

export const chooseAndOpen = async () => receive("open", await chooseFiles(""));

/** @param {DataTransfer} data */
async function paste(data) {
  const text = data.getData("text/plain");
  // A word processor adds a picture of the text.
  if (data.files.length && !/coefs|iterator/i.test(text)) await receive("paste", [...data.files]);
  else if (/^\s*gradient:|^GIMP Gradient/m.test(text) && !/coefs|iterator/i.test(text))
    await importPalettes([new File([text], text.includes("GIMP Gradient") ? "pasted.ggr" : "pasted.ugr")]);
  else if (text.trim()) append(flamesOf(await upload("paste", new Blob([text]), "the clipboard")));
}

const target = box(
  "drop-target",
  element("h2", {}, "Drop to open"),
  hint("Flames, as a file, a picture or text. Any other picture becomes the palette, and a sound the timeline's."),
);
target.hidden = true;
document.body.append(target);

/** The elements that the drag has entered and not left. */
const entered = new Set();
let isFromPage = false;

/**
 * Text may be dropped into a field.
 * @param {DragEvent} event
 */
const isOurs = (event) =>
  !isFromPage && (event.dataTransfer?.types.includes("Files") || (!isTyping(event) && event.dataTransfer !== null));

function endDrag() {
  entered.clear();
  target.hidden = true;
}

addEventListener("paste", (event) => {
  const data = event instanceof ClipboardEvent ? event.clipboardData : null;
  if (data && !isTyping(event) && !event.defaultPrevented) attempt(() => paste(data));
});
addEventListener("dragstart", (event) => {
  isFromPage = !event.defaultPrevented;
});
// No pointer moves during a drag. Its end is not told to an element that has been replaced meanwhile.
for (const name of ["dragend", "pointermove"]) {
  addEventListener(name, () => {
    isFromPage = false;
    if (!target.hidden) endDrag();
  });
}
addEventListener("dragenter", (event) => {
  entered.add(event.target);
  target.hidden = !isOurs(event);
});
addEventListener("dragleave", (event) => {
  entered.delete(event.target);
  if (!entered.size) endDrag();
});
addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
addEventListener("drop", endDrag, { capture: true });
addEventListener("drop", (event) => {
  const data = event.dataTransfer;
  if (!data || event.defaultPrevented || !isOurs(event)) return;
  event.preventDefault();
  finishTyping();
  attempt(() => (data.files.length ? receive("open", [...data.files]) : paste(data)));
});
