// What is pasted or dropped on the page.

import { isTyping } from "./commands.js";
import { attempt, finishTyping } from "./dom.js";
import { open, paste } from "./files.js";

addEventListener("paste", (event) => {
  const data = event instanceof ClipboardEvent ? event.clipboardData : null;
  if (data && !isTyping(event)) attempt(() => paste(data));
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const data = event.dataTransfer;
  event.preventDefault();
  finishTyping();
  if (data) attempt(() => (data.files.length ? open([...data.files]) : paste(data)));
});
