// The render queue as the server last told it, and what can be asked of it.

import { ask } from "./api.js";
import { element, messageOf, toast } from "./dom.js";
import { view } from "./store.js";

/**
 * `fault` is what keeps it from going on. `latest` is the id of the last job that this page saw finish.
 * @type {{ jobs: QueuedJob[], fault: string, latest: string }}
 */
export const queue = { jobs: [], fault: "", latest: "" };
/** @type {(() => void)[]} */
const listeners = [];
/**
 * The jobs whose end is news.
 * @type {Set<string>}
 */
const awaited = new Set();
let [timer, newest] = [0, 0];

/** @param {() => void} listener */
export const onQueue = (listener) => listeners.push(listener);
/** @param {QueuedJob} job */
export const isPending = ({ state }) => state === "waiting" || state === "paused";
/** @param {QueuedJob} job */
export const needsUser = ({ state }) => state === "blocked" || state === "failed" || state === "damaged";

function announce() {
  const ended = queue.jobs.filter((job) => !isPending(job) && awaited.delete(job.id));
  const done = ended.filter(({ state }) => state === "done");
  const last = done.at(-1);
  if (last) {
    queue.latest = last.id;
    toast(`Exported ${last.path}${done.length > 1 ? ` and ${done.length - 1} more` : ""}`);
  }
  for (const job of ended.filter(needsUser).slice(0, 3)) {
    toast(job.state === "blocked" ? `${job.error} The new one waits in the queue.` : job.error, "error");
  }
  for (const job of queue.jobs.filter(isPending)) awaited.add(job.id);
}

/** Asks how the jobs are going, and goes on asking while that may change or is shown. */
export async function watchQueue() {
  clearTimeout(timer);
  const own = ++newest;
  const status = await ask("status").catch((error) => ({ fault: messageOf(error) }));
  if (own !== newest) return;
  Object.assign(queue, status);
  announce();
  for (const listener of listeners) listener();
  const isBusy = !queue.fault && queue.jobs.some(({ state }) => state === "waiting");
  if (view.drawer === "Queue" || queue.jobs.some(isPending)) timer = setTimeout(watchQueue, isBusy ? 300 : 1500);
}
// Another tab or studio may have added some.
addEventListener("focus", watchQueue);

/** @param {string} id Of a job that has just been added. */
export const awaitJob = (id) => awaited.add(id);

/** @param {JobAction} action @param {QueuedJob[]} jobs */
export async function changeJobs(action, jobs) {
  await ask("change_jobs", { action, ids: jobs.map(({ id }) => id) });
  for (const { id } of jobs) awaitJob(id);
  await watchQueue();
}

/** @param {string} id @param {string} to The job whose place it takes. */
export async function moveJob(id, to) {
  await ask("move_job", { id, to });
  await watchQueue();
}

/** @param {QueuedJob} job */
export const downloadLink = ({ id, name }, text = "Download") =>
  element(
    "a",
    {
      href: `api/exported?name=${id}`,
      download: name,
      ariaLabel: `Download ${name}`,
      title: "A copy for this computer",
      onclick: () => void watchQueue(),
    },
    text,
  );

/** @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {QueuedJob} job */
export const progressText = ({ share, seconds_left: left }) =>
  `${Math.floor(100 * share)}%${left > 0 ? ` · ${duration(left)} left` : ""}`;
