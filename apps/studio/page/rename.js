import { element } from "./dom.js";

/**
 * Puts a field in place of a row. Enter, or leaving it, takes the name, and Escape does not.
 * @param {HTMLElement} row @param {string} label @param {string} name @param {(name: string) => void} take
 */
export function renameIn(row, label, name, take) {
  const input = element("input", { type: "text", className: "renaming", ariaLabel: label, value: name });
  /** @param {boolean} isTaken @param {boolean} keepsFocus */
  function finish(isTaken, keepsFocus) {
    input.onblur = null;
    row.hidden = false;
    if (keepsFocus) row.focus();
    input.remove();
    if (isTaken) take(input.value.trim());
  }
  input.onblur = () => finish(true, false);
  input.onkeydown = (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    finish(event.key === "Enter", true);
  };
  row.after(input);
  input.focus();
  input.select();
  row.hidden = true;
}
