// The queue in a few words, for the top bar.

import { box, button, element } from "./dom.js";
import { downloadLink, isPending, needsUser, onQueue, progressText, queue } from "./jobs.js";
import { look } from "./store.js";

const bar = element("progress", { max: 1, ariaLabel: "Rendering" });
const [words, trouble] = [element("span"), element("span", { className: "mistake" })];
const summary = button("", "Show the queue", () => look({ drawer: "Queue" }), "queue-summary");
summary.append(bar, words, trouble);
summary.hidden = true;
const latest = box("queue-latest");
export const queueSummary = box("row", summary, latest);

onQueue(() => {
  const pending = queue.jobs.filter(isPending);
  const next = pending.find(({ state }) => state === "waiting");
  const troubled = queue.jobs.filter(needsUser).length;
  const going = next ? progressText(next) + (pending.length > 1 ? ` · ${pending.length - 1} more` : "") : "";
  words.textContent = pending.length && !queue.fault ? going || `${pending.length} paused` : "";
  trouble.textContent =
    pending.length && queue.fault ? "The queue has stopped" : troubled ? `${troubled} to look at` : "";
  summary.hidden = !summary.textContent;
  Object.assign(bar, { hidden: !next, value: next?.share ?? 0 });

  const done = queue.jobs.find(({ id, state, error }) => id === queue.latest && state === "done" && !error && !next);
  if (latest.dataset.id === (done?.id ?? "")) return;
  latest.dataset.id = done?.id ?? "";
  latest.replaceChildren(...(done ? [downloadLink(done, `Download ${done.name}`)] : []));
});
