import { enabled, numberBox, section } from "./controls.js";
import { box, button, element, hint } from "./dom.js";
import { layer } from "./store.js";
import { linkButtons } from "./structure.js";
import { allIndices, chosenIndices, setXaos } from "./xaos.js";
import { xaosGraph } from "./xaos_graph.js";
import { shownRows, xaosMatrix } from "./xaos_matrix.js";

const fill = { value: 0 };

function fillTools() {
  /** @param {string} label @param {string} title @param {() => unknown} action */
  const tool = (label, title, action) =>
    enabled(
      Object.assign(button(label, title, action), { ariaLabel: `Fill ${label.toLowerCase()}` }),
      () => chosenIndices().length > 0,
    );
  const value = numberBox("Fill value", {
    get: () => fill.value,
    set: (to) => Object.assign(fill, { value: Math.max(to, 0) }),
  });
  return box(
    "toolset fills",
    element("span", {}, "Fill"),
    value,
    tool("Row", "The ways from the chosen xforms (R in a cell spreads its value)", () =>
      setXaos(chosenIndices(), allIndices(), fill.value),
    ),
    tool("Column", "The ways to the chosen xforms (C in a cell spreads its value)", () =>
      setXaos(allIndices(), chosenIndices(), fill.value),
    ),
    tool("Between", "The ways between the chosen xforms", () => setXaos(chosenIndices(), chosenIndices(), fill.value)),
    button("Reset", "Set all to 1", () => setXaos(allIndices(), allIndices(), 1)),
  );
}

function build() {
  const links = box("toolset", ...linkButtons());
  const more =
    shownRows().length < layer().xforms.length ? [hint("For the other rows, choose one of their xforms.")] : [];
  return [
    box(
      "xaos-views",
      Object.assign(section("Chains", links, xaosGraph()), { className: "chain-ring" }),
      section("Xaos", fillTools(), ...xaosMatrix(), ...more),
    ),
  ];
}

/** @type {Panel} */
export const xaosPanel = { title: "Xaos", structure: () => [layer().xforms.length, shownRows()[0]], build };
