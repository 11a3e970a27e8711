import { section } from "./controls.js";
import { curvesSection } from "./curves.js";
import { controlsIn } from "./settings.js";

/** @type {Panel} */
export const tonePanel = {
  title: "Tone",
  structure: () => 0,
  build: () => [
    section("Light", ...controlsIn("Light")),
    curvesSection(),
    section("Sharpness and grain", ...controlsIn("Grain")),
  ],
};
