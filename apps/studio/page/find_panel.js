// Any setting, by its name or by what it does.

import { shortcut } from "./commands.js";
import { section } from "./controls.js";
import { box, element, hint } from "./dom.js";
import { controlOf, labelOf } from "./setting_controls.js";
import { headingOf, settings } from "./settings.js";
import { look } from "./store.js";

const search = element("input", {
  type: "search",
  ariaLabel: "Find a setting",
  placeholder: `Search ${settings.length} settings`,
});
const results = box("columns");

function fill() {
  const words = search.value.toLowerCase().replaceAll("color", "colour").split(/\s+/).filter(Boolean);
  const found = settings.filter((each) => {
    const text = [labelOf(each), headingOf(each), each.path, each.description]
      .join(" ")
      .toLowerCase()
      .replaceAll("color", "colour");
    return words.length && words.every((word) => text.includes(word));
  });
  const rowsUnder = (/** @type {string} */ heading) =>
    found.filter((each) => headingOf(each) === heading).flatMap((each) => [controlOf(each), hint(each.description)]);
  const sections = [...new Set(found.map(headingOf))].map((heading) => section(heading, ...rowsUnder(heading)));
  const note = words.length ? "None matches." : "Type a name such as cam_dof, or a word such as blur.";
  results.replaceChildren(...(found.length ? sections : [element("section", {}, hint(note))]));
}

search.oninput = fill;

function begin() {
  look({ tab: "Find" });
  search.select();
}

shortcut("/", begin, { title: "Find a setting" });

/** @type {Panel} */
export const findPanel = {
  title: "Find",
  structure: () => 0,
  build() {
    fill();
    return [element("section", {}, search), results];
  },
};
