import { section } from "./controls.js";
import { curvesSection } from "./curves.js";
import { controlsIn, groupSettings } from "./settings.js";

/** @type {Panel} */
export const tonePanel = {
  title: "Tone",
  structure: () => 0,
  build: () => [
    section("Light", ...controlsIn("Light"), groupSettings("backdrop"), groupSettings("tone")),
    curvesSection(),
    section("Sharpness and grain", ...controlsIn("Grain"), ...["filter", "antialias", "post_blur"].map(groupSettings)),
  ],
};
