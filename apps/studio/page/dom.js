// Elements are made only here. Strings always become text, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} className @param {(Node | string)[]} children */
export const box = (className, ...children) => element("div", { className }, ...children);

/** @param {string} text */
export const hint = (text) => element("p", { className: "hint" }, text);

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} label @param {string} title @param {() => unknown} action */
export const button = (label, title, action, className = "") =>
  element("button", { type: "button", title, className, onclick: () => attempt(action) }, label);

/**
 * One whose sign is no name for it.
 * @param {string} sign @param {string} name @param {() => unknown} action
 */
export const iconButton = (sign, name, action, className = "") =>
  Object.assign(button(sign, name, action, className), { ariaLabel: name });

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} message */
export function toast(message, className = "") {
  const shown = element("p", { className }, message);
  shown.onclick = () => shown.remove();
  const dialog = [...document.querySelectorAll("dialog")].at(-1);
  (dialog?.querySelector(".notes") ?? part("toasts")).append(shown);
  setTimeout(() => shown.remove(), className ? 15000 : 4000);
}

/** @type {Promise<unknown> | undefined} */
let awaited;

/**
 * Buttons and keys wait, in their order, for an edit that the server makes.
 * @param {Promise<void>} edit
 */
export function holdActions(edit) {
  awaited = Promise.allSettled([edit]).then(() => {
    awaited = undefined;
  });
  return edit;
}

/**
 * Shows what goes wrong.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  while (awaited) await awaited;
  try {
    await action();
  } catch (error) {
    toast(messageOf(error), "error");
  }
}

/**
 * It is removed when it closes.
 * @param {string} title @param {string} className @param {Node[]} children
 */
export function openDialog(title, className, ...children) {
  const close = button("×", "Close (Esc)", () => dialog.close(), "close");
  const heading = element("h2", {}, title);
  const dialog = element("dialog", { className, ariaLabel: title }, heading, ...children, box("notes"), close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * In any of its fields.
 * @param {HTMLDialogElement} dialog @param {() => unknown} action
 */
export function onEnter(dialog, action) {
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    attempt(action);
  };
}

/**
 * Whether the user says yes.
 * @param {string} title @param {string} yes @param {Node[]} content
 */
export function agree(title, yes, ...content) {
  const accept = () => dialog.close("yes");
  const no = button("Cancel", "", () => dialog.close());
  const dialog = openDialog(title, "small", ...content, box("row end", no, button(yes, "", accept, "primary")));
  onEnter(dialog, accept);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** What has been typed takes effect, before anything changes what its field stands for. */
export function finishTyping() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Follows the pointer until it is released. The element under it may be replaced meanwhile.
 * @param {PointerEvent} start @param {(event: PointerEvent) => void} move @param {() => void} end
 */
export function follow(start, move, end) {
  start.preventDefault();
  start.stopPropagation();
  finishTyping();
  const dragging = new AbortController();
  const finish = () => {
    dragging.abort();
    end();
  };
  // A browser holds `pointermove` until its next frame, so the first move of each frame is taken as it comes.
  /** @type {PointerEvent | null} */
  let early = null;
  const hurry = (/** @type {Event} */ event) => {
    if (early || !(event instanceof PointerEvent)) return;
    early = event;
    move(event);
  };
  const catchUp = (/** @type {PointerEvent} */ event) => {
    if (event.clientX !== early?.clientX || event.clientY !== early.clientY) move(event);
    early = null;
  };
  addEventListener("pointerrawupdate", hurry, { signal: dragging.signal });
  addEventListener("pointermove", catchUp, { signal: dragging.signal });
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, finish, { signal: dragging.signal });
}

/** @param {string} accept @returns {Promise<File[]>} */
export function chooseFiles(accept) {
  const input = element("input", { type: "file", multiple: true, accept });
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => resolve([...(input.files ?? [])])));
}
