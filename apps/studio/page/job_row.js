// One job in the queue's list.

import { ask } from "./api.js";
import { agree, attempt, box, button, element, iconButton } from "./dom.js";
import { append } from "./files.js";
import { changeJobs, downloadLink, duration, isPending, moveJob, progressText, queue } from "./jobs.js";

const dragged = "application/x-flambeau-job";

/** @param {QueuedJob} job */
async function cancel(job) {
  const spent = (job.seconds_left * job.share) / (1 - job.share);
  const warning = element("p", {}, `About ${duration(spent)} of work on ${job.name} will be lost. Pause keeps it.`);
  if (!(spent > 60) || (await agree("Cancel the job?", "Cancel the job", warning))) await changeJobs("cancel", [job]);
}

/** @param {QueuedJob} job */
async function remove(job) {
  const hasWork = job.state === "blocked" || job.state === "failed";
  const warning = element("p", {}, `What has been rendered of ${job.name} will be lost.`);
  if (!hasWork || (await agree("Remove the job?", "Remove", warning))) await changeJobs("remove", [job]);
}

/** @param {QueuedJob} job @param {number} step */
async function shift({ id }, step) {
  const pending = queue.jobs.filter(isPending);
  const other = pending[pending.findIndex((job) => job.id === id) + step];
  if (other) await moveJob(id, other.id);
}

/** @param {() => QueuedJob} now */
function actionsOf(now) {
  const { id, name, state, error, share } = now();
  /** @param {string} label @param {string} title @param {() => unknown} action */
  const named = (label, title, action) =>
    Object.assign(button(label, title, action), { ariaLabel: `${label} ${name}` });
  /** @param {string} label @param {JobAction} action */
  const change = (label, action, title = "") => named(label, title, () => changeJobs(action, [now()]));
  const open = named("Open flame", "Add it to your flames, as it was queued", async () =>
    append(await ask("job_flames", { id })),
  );
  const stop = named("Cancel", "", () => cancel(now()));
  return {
    waiting: () => [change("Pause", "pause"), stop, open],
    paused: () => [change("Resume", "resume"), stop, open],
    blocked: () => [
      change("Keep both", "keep_both", "Give the new one another name"),
      change("Replace", "replace", "What the file holds now will be lost"),
      open,
    ],
    failed: () => [
      change("Retry", "retry", "Go on from what is saved"),
      ...(share > 0 || now().keeps ? [change("Start over", "restart", "Discard what is saved")] : []),
      open,
    ],
    cancelled: () => [change("Retry", "retry"), open],
    done: () => [...(error ? [] : [downloadLink(now())]), open],
    damaged: () => [],
  }[state]();
}

/** @param {QueuedJob} job */
function stateText(job) {
  const when = () => new Date(job.ended).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const started = job.share > 0 ? ` · ${progressText(job)}` : "";
  if (job.state === "waiting") return job.working ? `Rendering${started}` : `Waiting${started}`;
  if (job.state === "paused") return `Paused${started}`;
  if (job.state === "done") return job.error || `Done · ${when()}`;
  return job.state === "cancelled" ? "Cancelled" : job.state === "failed" ? `Failed: ${job.error}` : job.error;
}

/** @param {QueuedJob} job */
const sizeText = ({ width, height, frames, dpi }) =>
  [width && `${width} × ${height}`, frames && `${frames} frames`, dpi && `${dpi} dpi`].filter(Boolean).join(" · ");

/**
 * Gives its node, and what shows the job's later states there.
 * @param {QueuedJob} job
 */
export function jobRow(job) {
  const picture = element("img", { alt: "", loading: "lazy", draggable: false });
  if (job.state !== "damaged") picture.src = `api/job_thumbnail?name=${job.id}`;
  const [name, size, state, actions] = [box("job-name"), box("hint"), box("hint job-state"), box("row job-actions")];
  const risk = element("p", { className: "hint" }, "It starts again if the studio stops.");
  const bar = element("progress", { max: 1, ariaLabel: "Progress" });
  const title = box("row");
  const facts = box("job-facts", title, size, state, bar, risk);
  const node = element("li", { className: "job" }, box("job-picture", picture), facts, actions);
  node.ondragstart = (event) => event.dataTransfer?.setData(dragged, job.id);
  node.ondragover = (event) => {
    if (event.dataTransfer?.types.includes(dragged)) event.preventDefault();
  };
  node.ondrop = (event) => {
    const id = event.dataTransfer?.getData(dragged);
    if (!id) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(() => moveJob(id, job.id));
  };
  let built = "";

  /** @param {QueuedJob} now */
  function show(now) {
    job = now;
    if (state.textContent !== stateText(job)) state.textContent = stateText(job);
    Object.assign(bar, { value: job.share, hidden: !isPending(job) || !(job.working || job.share > 0) });
    risk.hidden = bar.hidden || job.keeps || job.seconds_left * job.share < 20 * (1 - job.share);
    const structure = JSON.stringify([job.state, job.path, job.error]);
    if (structure === built) return;
    built = structure;
    const label = job.name || "Damaged job";
    Object.assign(node, { ariaLabel: label, draggable: isPending(job) });
    node.dataset.state = job.state;
    Object.assign(name, { textContent: label, title: job.path });
    const corner = isPending(job)
      ? [
          iconButton("↑", `Move ${label} up`, () => shift(job, -1), "close"),
          iconButton("↓", `Move ${label} down`, () => shift(job, 1), "close"),
        ]
      : [iconButton("×", `Remove ${label} from the list`, () => remove(job), "close")];
    title.replaceChildren(name, ...corner);
    size.textContent = sizeText(job);
    state.classList.toggle("mistake", job.error !== "");
    actions.replaceChildren(...actionsOf(() => job));
  }
  return { node, show };
}
