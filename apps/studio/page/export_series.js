// Exporting all the flames of the file.

import { ask } from "./api.js";
import { messageOf } from "./dom.js";
import { write } from "./files.js";
import { awaitJob, watchQueue } from "./jobs.js";
import { session, shownFlame } from "./store.js";

/**
 * Adds a picture of each flame, numbered as `render` numbers them. Says whether the user let that happen.
 * @param {string} file @param {(flame: Flame) => object} jobOf
 */
export async function addSeries(file, jobOf) {
  const flames = session.work.flames.map((each, i) => (i === session.work.index ? shownFlame() : each));
  const digits = Math.max(String(flames.length - 1).length, 3);
  const paths = flames.map((_, i) => file.replace(/\.\w+$/, (end) => `-${String(i).padStart(digits, "0")}${end}`));
  const jobs = flames.map((each, i) => ({ ...jobOf(each), path: paths[i] }));
  /** @type {string[] | undefined} */
  const replaced = await write("export_series", { paths });
  if (!replaced) return false;
  const faults = [];
  for (const [i, job] of jobs.entries()) {
    try {
      awaitJob(await ask("export", { ...job, replace: replaced.includes(job.path) }));
    } catch (error) {
      faults.push(`Flame ${i + 1}: ${messageOf(error)}`);
    }
    if (i % 10 === 0) watchQueue();
  }
  if (!faults.length) return true;
  throw new Error(`${jobs.length - faults.length} of ${jobs.length} were queued. ${faults[0]}`);
}
