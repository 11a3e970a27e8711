// The size of an export: in pixels, or on paper.

import { field } from "./controls.js";
import { element, iconButton } from "./dom.js";

const inch = 2.54;
/** @type {[string, number, number, "cm" | "in"][]} */
const papers = [
  ["A5", 14.8, 21, "cm"],
  ["A4", 21, 29.7, "cm"],
  ["A3", 29.7, 42, "cm"],
  ["A2", 42, 59.4, "cm"],
  ["A1", 59.4, 84.1, "cm"],
  ["A0", 84.1, 118.9, "cm"],
  ["30 × 40 cm", 30, 40, "cm"],
  ["50 × 70 cm", 50, 70, "cm"],
  ["60 × 90 cm", 60, 90, "cm"],
  ["Letter", 8.5, 11, "in"],
  ["8 × 10 in", 8, 10, "in"],
  ["11 × 14 in", 11, 14, "in"],
  ["16 × 20 in", 16, 20, "in"],
  ["18 × 24 in", 18, 24, "in"],
  ["24 × 36 in", 24, 36, "in"],
];

/** @param {string} ariaLabel @param {number} value */
export const numberInput = (ariaLabel, value) =>
  element("input", { type: "number", step: "any", value: String(value), ariaLabel });

/**
 * Nothing if it is empty.
 * @param {HTMLInputElement} input
 */
export function numberIn(input) {
  if (input.value === "" && !input.validity.badInput) return undefined;
  if (!(input.valueAsNumber > 0)) throw new Error(`${input.ariaLabel} must be a number above 0.`);
  return input.valueAsNumber;
}

/** @param {HTMLInputElement} input @param {number} value */
function put(input, value, decimals = 0) {
  input.value = Number.isFinite(value) ? String(Number(value.toFixed(decimals))) : "";
}

/**
 * A width brings the height that keeps the flame's shape. `onChange` follows any change.
 * @param {Flame} flame @param {() => void} onChange
 */
export function sizeFields(flame, onChange) {
  const [width, height] = [numberInput("Width", flame.width), numberInput("Height", flame.height)];
  const [across, down, dpi] = [numberInput("Print width", 0), numberInput("Print height", 0), numberInput("DPI", 300)];
  /** @param {string} ariaLabel @param {string[]} names */
  const choice = (ariaLabel, names) => element("select", { ariaLabel }, ...names.map((n) => element("option", {}, n)));
  const unit = choice("Unit", ["cm", "in"]);
  const paper = choice("Paper", ["None", "Custom", ...papers.map(([name]) => name)]);
  const pixelsPerUnit = () => dpi.valueAsNumber / (unit.value === "cm" ? inch : 1);
  let allowsPaper = true;
  const isPrint = () => allowsPaper && paper.value !== "None";

  function show() {
    paperField.hidden = !allowsPaper;
    for (const each of printFields) each.hidden = !isPrint();
    onChange();
  }
  function fromPixels() {
    put(across, width.valueAsNumber / pixelsPerUnit(), 2);
    put(down, height.valueAsNumber / pixelsPerUnit(), 2);
    show();
  }
  function fromPaper() {
    put(width, across.valueAsNumber * pixelsPerUnit());
    put(height, down.valueAsNumber * pixelsPerUnit());
    show();
  }
  /** @param {HTMLInputElement} input @param {() => void} follow @param {HTMLInputElement} [other] */
  function onSide(input, follow, other) {
    input.oninput = () => {
      if (other) put(other, (input.valueAsNumber * flame.height) / flame.width, other === down ? 2 : 0);
      if (isPrint()) paper.value = "Custom";
      follow();
    };
  }
  onSide(width, fromPixels, height);
  onSide(height, fromPixels);
  onSide(across, fromPaper, down);
  onSide(down, fromPaper);
  dpi.oninput = fromPaper;
  unit.onchange = () => {
    for (const side of [across, down]) put(side, side.valueAsNumber * (unit.value === "cm" ? inch : 1 / inch), 3);
  };
  paper.onchange = () => {
    const [, short, long, measure] = papers[paper.selectedIndex - 2] ?? [];
    if (!measure) return fromPixels();
    unit.value = measure;
    [across.value, down.value] = (flame.width > flame.height ? [long, short] : [short, long]).map(String);
    fromPaper();
  };
  const turn = iconButton("⇄", "Swap width and height", () => {
    [width.value, height.value, across.value, down.value] = [height.value, width.value, down.value, across.value];
    onChange();
  });
  const paperField = field("Paper", "Sets the size for a print, and records its DPI in the file", paper);
  const printFields = [field("Print size", "", across, down, unit), field("DPI", "Pixels in an inch of paper", dpi)];

  return {
    width,
    height,
    fields: [paperField, ...printFields, field("Size", "In pixels", width, height, turn)],
    /** @param {boolean} allowed */
    allowPaper(allowed) {
      allowsPaper = allowed;
      show();
    },
    /** 0 unless it is a print. */
    dpi() {
      if (isPrint() && !numberIn(dpi)) throw new Error("A print needs a DPI.");
      return isPrint() ? dpi.valueAsNumber : 0;
    },
    /** @param {Flame} of It gives the sides that are left empty. */
    pixels(of) {
      const [x, y] = [numberIn(width), numberIn(height)];
      const scale = x ? x / of.width : y ? y / of.height : 1;
      return { width: x ?? Math.round(of.width * scale), height: y ?? Math.round(of.height * scale) };
    },
  };
}
