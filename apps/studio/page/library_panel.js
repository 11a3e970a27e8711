/** @type {Panel} */
export const libraryPanel = { title: "Library", structure: () => 0, build: () => [] };
