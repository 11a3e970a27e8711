import { field, menu, section, slider, textBox, toggle } from "./controls.js";
import { curvesSection } from "./curves.js";
import { member } from "./store.js";

const shapes =
  "gaussian hermite box triangle bell bspline mitchell blackman catrom hanning hamming lanczos3 lanczos2 quadratic".split(
    " ",
  );
const tone = (/** @type {Flame} */ of) => of.tone;
const filter = (/** @type {Flame} */ of) => of.filter;
const estimator = (/** @type {Flame} */ of) => of.estimator;
const ground = member(tone, "background");

/** @type {Binding<string>} */
const background = {
  get() {
    const { r, g, b } = ground.get();
    return `#${[r, g, b]
      .map((level) =>
        Math.round(255 * Math.min(level, 1))
          .toString(16)
          .padStart(2, "0"),
      )
      .join("")}`;
  },
  set(hex) {
    const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
    ground.set({ ...ground.get(), r, g, b });
  },
};

/** @type {Panel} */
export const tonePanel = {
  title: "Tone",
  structure: () => 0,
  build: () => [
    section(
      "Light",
      slider("Brightness", "", member(tone, "brightness"), { low: 0.2, high: 200, usual: 4, logarithmic: true }),
      slider("Gamma", "Higher values bring out the faint parts", member(tone, "gamma"), { low: 1, high: 8, usual: 4 }),
      slider("Threshold", "Keeps gamma from brightening the faintest specks", member(tone, "gamma_threshold"), {
        low: 0,
        high: 0.3,
        usual: 0.01,
      }),
      slider("Vibrancy", "1 keeps colours saturated, and 0 makes them pastel", member(tone, "vibrancy"), {
        low: 0,
        high: 1,
        usual: 1,
      }),
      slider(
        "Highlights",
        "From 0 up, the brightest colours keep their hue and turn white. -1 lets them clip.",
        member(tone, "highlight_power"),
        { low: -1, high: 3, usual: 1 },
      ),
      textBox("Background", "", background, "color"),
    ),
    curvesSection(),
    section(
      "Sharpness and grain",
      slider("Softness", "The filter's radius, in pixels", member(filter, "radius"), { low: 0, high: 2, usual: 0.5 }),
      field("Filter", "How samples are averaged into a pixel", menu("Filter", shapes, member(filter, "shape"))),
      toggle("Early clip", "Tone-maps before the filter, which smooths bright edges", member(tone, "early_clip")),
      slider(
        "Denoise",
        "Density estimation: how many pixels the faintest parts are blurred over",
        member(estimator, "radius"),
        { low: 0, high: 15, usual: 0 },
      ),
      slider("Least blur", "How many pixels the densest parts are blurred over", member(estimator, "minimum"), {
        low: 0,
        high: 2,
        usual: 0,
      }),
      slider("Falloff", "How fast the blur narrows as the density rises", member(estimator, "curve"), {
        low: 0.1,
        high: 1,
        usual: 0.4,
      }),
    ),
  ],
};
