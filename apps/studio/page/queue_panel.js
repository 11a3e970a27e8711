// The list of jobs: those to come in their order, and then the others from the latest.

import { agree, box, button, element, hint } from "./dom.js";
import { jobRow } from "./job_row.js";
import { changeJobs, isPending, needsUser, onQueue, queue, watchQueue } from "./jobs.js";

/** @param {QueuedJob["state"][]} states */
const jobsThatAre = (...states) => queue.jobs.filter(({ state }) => states.includes(state));

async function clear() {
  const jobs = jobsThatAre("done", "cancelled");
  const warning = element("p", {}, "The finished and cancelled jobs leave the list. Their files stay.");
  if (await agree("Clear the list?", "Clear", warning)) await changeJobs("remove", jobs);
}

const pauseAll = button("Pause all", "", () => changeJobs("pause", jobsThatAre("waiting").reverse()));
const resumeAll = button("Resume all", "", () => changeJobs("resume", jobsThatAre("paused")));
const clearAll = button("Clear finished", "Their files stay", clear);
const head = box("row queue-head", element("h3", { className: "gap" }, "Queue"), pauseAll, resumeAll, clearAll);
const fault = element("p", { className: "mistake queue-note", ariaLive: "polite", hidden: true });
const empty = hint("Export adds a picture or a video here. It renders even when this page is closed.");
empty.classList.add("queue-note");
const list = element("ol", { className: "jobs", ariaLabel: "Jobs" });
/** @type {Map<string, ReturnType<typeof jobRow>>} */
let rows = new Map();

function showJobs() {
  if (!list.isConnected) return;
  const others = queue.jobs.filter((job) => !isPending(job)).sort((a, b) => b.ended - a.ended);
  const jobs = [...others.filter(needsUser), ...queue.jobs.filter(isPending), ...others.filter((j) => !needsUser(j))];
  const focused = list.querySelector(":focus");
  const focusedRow = focused?.closest("li");
  rows = new Map(jobs.map((job) => [job.id, rows.get(job.id) ?? jobRow(job)]));
  for (const job of jobs) rows.get(job.id)?.show(job);
  const nodes = [...rows.values()].map(({ node }) => node);
  if (nodes.length !== list.children.length || nodes.some((node, i) => node !== list.children[i]))
    list.replaceChildren(...nodes);
  if (focused && focused !== document.activeElement) {
    const row = focusedRow?.isConnected ? focusedRow : list;
    // A job that has just been blocked has Keep both there, which loses nothing.
    const heir = focused.isConnected ? focused : row.querySelector(".job-actions > *");
    if (heir instanceof HTMLElement) heir.focus();
  }
  pauseAll.hidden = !jobsThatAre("waiting").length;
  resumeAll.hidden = !pauseAll.hidden || !jobsThatAre("paused").length;
  clearAll.disabled = !jobsThatAre("done", "cancelled").length;
  Object.assign(fault, { textContent: queue.fault, hidden: !queue.fault });
  empty.hidden = jobs.length > 0;
}
onQueue(showJobs);

/** @type {Panel} */
export const queuePanel = {
  title: "Queue",
  structure: () => 0,
  build() {
    queueMicrotask(showJobs);
    watchQueue();
    return [head, fault, empty, list];
  },
};
