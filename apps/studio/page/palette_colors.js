// A palette's colours as text and on the screen.

/** @param {string} hex Six digits for each. @returns {Color[]} */
export const fromHex = (hex) =>
  Array.from({ length: hex.length / 6 }, (_, i) => {
    const value = Number.parseInt(hex.slice(6 * i, 6 * i + 6), 16);
    return { r: (value >> 16) / 255, g: ((value >> 8) & 255) / 255, b: (value & 255) / 255, a: 1 };
  });

/** @param {Color} color */
export const cssOf = ({ r, g, b }) =>
  `#${[r, g, b].map((channel) => (256 + Math.round(255 * channel)).toString(16).slice(1)).join("")}`;

/** @param {ListedPalette} listed */
export const colorsOf = ({ hex = "", colors }) => colors ?? fromHex(hex);

/** @param {Color[]} colors @param {number} place From 0 to 1. */
export const nearestColor = (colors, place) => colors[Math.round(place * (colors.length - 1))];

/**
 * As CSS.
 * @param {Color[]} colors
 */
export const gradient = (colors) =>
  `linear-gradient(90deg, ${Array.from({ length: 64 }, (_, i) => cssOf(nearestColor(colors, i / 63)))})`;

/**
 * A number that differs whenever the colours do.
 * @param {Color[]} colors
 */
export function fingerprint(colors) {
  let hash = colors.length;
  const take = (/** @type {number} */ channel) => {
    hash = Math.imul(hash ^ (channel * 2 ** 30), 0x9e3779b1);
    hash ^= hash >>> 15;
  };
  for (const { r, g, b, a } of colors) [r, g, b, a].forEach(take);
  return hash;
}

/**
 * Fills the canvas from left to right.
 * @param {HTMLCanvasElement} canvas @param {Color[]} colors
 */
export function paintColors(canvas, colors, blends = true) {
  const [context, { width, height }] = [canvas.getContext("2d"), canvas];
  if (!context) return;
  const fill = context.createLinearGradient(0, 0, width, 0);
  const count = Math.min(colors.length, width);
  for (let i = 0; i < count; i++) {
    const share = i / (count - 1 || 1);
    const css = cssOf(nearestColor(colors, share));
    for (const place of blends ? [share] : [i / count, (i + 1) / count]) fill.addColorStop(place, css);
  }
  context.fillStyle = fill;
  context.fillRect(0, 0, width, height);
}
