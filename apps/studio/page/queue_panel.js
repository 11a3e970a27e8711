/** @type {Panel} */
export const queuePanel = { title: "Queue", structure: () => 0, build: () => [] };
