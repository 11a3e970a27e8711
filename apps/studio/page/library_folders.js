// Adding and removing the library's folders.

import { ask, studio } from "./api.js";
import { box, button, element, hint, iconButton, messageOf, onEnter, openDialog } from "./dom.js";
import { addFolder, library, liesIn, removeFolder } from "./library.js";

/** What is typed and what is clicked lead through the folders alike. */
export function chooseFolder() {
  const input = element("input", { ariaLabel: "Folder", spellcheck: false, autocomplete: "off" });
  const list = box("folder-list");
  Object.assign(list, { role: "group", ariaLabel: "Folders there" });
  const fault = Object.assign(element("p", { className: "mistake" }), { role: "alert" });
  /** @type {FolderCompletions["folders"]} */
  let matches = [];

  async function complete(typed = input.value) {
    if (input.value !== typed) input.value = typed;
    fault.textContent = "";
    matches = [];
    /** @type {FolderCompletions | undefined} */
    const found = await ask("folders", { typed }).catch((error) => void fault.append(messageOf(error)));
    if (!found || input.value !== typed) return;
    matches = found.folders;
    const way = (/** @type {string} */ name, /** @type {string} */ text) =>
      button(name, text, () => {
        input.focus();
        return complete(text);
      });
    list.replaceChildren(
      ...(found.up ? [Object.assign(way("..", found.up), { ariaLabel: "The folder above" })] : []),
      ...matches.map(({ name, text }) => way(name, text)),
      ...(found.more ? [hint(`And ${found.more} more. Type the start of a name.`)] : []),
    );
  }

  async function accept() {
    try {
      await addFolder(input.value);
      dialog.close();
    } catch (error) {
      fault.textContent = messageOf(error);
    }
  }

  const home = button("Home", "Go to your home folder", () => complete("~/"));
  const cancel = button("Cancel", "", () => dialog.close());
  const buttons = box("row end", cancel, button("Add", "Add this folder, and those in it", accept, "primary"));
  const where = hint("These are the folders of the machine where the studio runs. Tab completes a name.");
  const dialog = openDialog("Add a folder", "small", box("row", input, home), list, where, fault, buttons);
  onEnter(dialog, accept);
  input.oninput = () => complete();
  input.onkeydown = (event) => {
    const completes = event.key === "Tab" && !event.shiftKey && matches.length === 1 && /[^/\\]$/.test(input.value);
    if (completes) complete(matches[0].text);
    else if (event.key === "ArrowDown")
      list.querySelectorAll("button")[list.children.length - matches.length ? 1 : 0]?.focus();
    else return;
    event.preventDefault();
  };
  list.onkeydown = (event) => {
    if (!(event.target instanceof Element) || !/^Arrow(Up|Down)$/.test(event.key)) return;
    event.preventDefault();
    const next =
      event.key === "ArrowUp" ? (event.target.previousElementSibling ?? input) : event.target.nextElementSibling;
    if (next instanceof HTMLElement) next.focus();
  };
  complete(studio.folder.replace(/[/\\]?$/, studio.folder.startsWith("/") ? "/" : "\\"));
}

/**
 * Its end is what shows when there is too little room.
 * @param {string} path
 */
const pathOf = (path) => element("span", { className: "path", title: path }, element("bdi", {}, path));

/** For a library that does not have it. */
export function offerOwnFolder() {
  if (library.status.folders.some(({ path }) => liesIn(`${studio.folder}/`, path))) return [];
  const offer = button("Add ", "", () => addFolder(studio.folder), "offer");
  offer.append(pathOf(studio.folder));
  return [Object.assign(offer, { ariaLabel: "Add the studio's folder" })];
}

/** The last one to be removed, which can be put back. */
let removed = "";

export function folderRows() {
  const folders = [...library.status.folders].sort((a, b) => a.path.localeCompare(b.path));
  const rows = folders.map(({ id, path }) => {
    const count = library.cards.filter((card) => liesIn(card.path, path)).length;
    const remove = () => {
      removed = path;
      return removeFolder(id);
    };
    const cross = iconButton("×", `Remove ${path} from the library`, remove, "close");
    return box("row", pathOf(path), hint(count.toLocaleString("en")), cross);
  });
  if (removed && !folders.some(({ path }) => path === removed)) {
    const back = button("Put back", "Its files and favourites are as they were", () => addFolder(removed));
    rows.push(box("row removed", pathOf(removed), back));
  }
  return rows;
}
