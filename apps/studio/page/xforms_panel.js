import { affineSection } from "./affine_section.js";
import { enabled, folded, live, pressed, section } from "./controls.js";
import { box, button, element } from "./dom.js";
import { isHidden, layersSection, layersStructure } from "./layer_list.js";
import { gradient } from "./palette_colors.js";
import { controlsIn, groupSettings, leftSettings } from "./settings.js";
import { isFinal, layer, look, view } from "./store.js";
import { addBlank, addFinal, addXform, canDelete, deleteChosen, duplicate, linkButtons } from "./structure.js";
import "./structure_keys.js";
import { xformMark } from "./triangles.js";
import { variationsSection, variationsStructure } from "./variations.js";
import { copyChosen, pasteXforms } from "./xform_clipboard.js";
import { listStructure, renameChosen, xformList } from "./xform_list.js";

function listSection() {
  const solo = button("Solo", "Show only the points that this xform has just moved", () =>
    look({ solo: view.solo === view.xform ? -1 : view.xform }),
  );
  const tools = live(box("toolset"), () => solo.toggleAttribute("disabled", isFinal() || isHidden(layer())));
  tools.append(
    button("Duplicate", "Add a copy of the chosen xforms, with their chains (D)", duplicate),
    button("Copy", "Copy the chosen xforms, for any flame or tab (Ctrl+C in the list)", copyChosen),
    button("Paste", "Add the xforms that are on the clipboard (Ctrl+V)", pasteXforms),
    button("Rename", "Rename this xform (F2)", renameChosen),
    pressed(solo, () => view.solo === view.xform),
    enabled(button("Delete", "Delete the chosen xforms, and mend their chains (Del)", deleteChosen), canDelete),
  );
  return section(
    "Xforms",
    box(
      "toolset",
      button("Add", "Add an xform: a half-size copy of the whole picture (A)", addXform),
      button("Blank", "Add an xform that changes nothing, with weight 0.5, as in Apophysis (Shift+A)", addBlank),
      ...linkButtons(),
      button("Final", "Add a final xform: a lens through which the whole picture is seen", addFinal),
    ),
    xformList(),
    tools,
  );
}

/** What the chosen xform's declarations and variations give. */
function settingSections() {
  const [color, pull, opacity] = controlsIn("Look");
  color.classList.add("colors");
  live(color, () => color.style.setProperty("--track", gradient(layer().palette.colors)));
  const title = isFinal() ? `Final xform ${xformMark(view.xform).slice(1)}` : `Xform ${xformMark(view.xform)}`;
  const looks = section(title.trim(), ...(isFinal() ? [] : controlsIn("Chance")), color, pull, opacity);
  const rare = element(
    "section",
    {},
    folded("Colouring and loops", () => controlsIn("Look").slice(3)),
    ...["tint", "field"].map(groupSettings),
    folded("More settings", () => leftSettings("xforms")),
  );
  return [looks, variationsSection(), affineSection(), rare];
}

/** @type {Panel} */
export const xformsPanel = {
  title: "Xforms",
  structure: () => [
    view.xform,
    view.post,
    layer().xforms.length,
    layersStructure(),
    listStructure(),
    variationsStructure(),
  ],
  build: () => [layersSection(), listSection(), ...settingSections()],
};
