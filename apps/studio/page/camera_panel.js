import { ask } from "./api.js";
import { resize } from "./camera.js";
import { field, folded, numberBox, section, slider } from "./controls.js";
import { box, button, hint } from "./dom.js";
import { controlsIn, groupSettings, leftSettings } from "./settings.js";
import {
  adjustStored,
  edit,
  flame,
  isAtRest,
  member,
  playhead,
  reel,
  settle,
  shownFlame,
  storedFlame,
  view,
} from "./store.js";
import { actions } from "./tracks.js";

const camera = (/** @type {Flame} */ of) => of.camera;

export async function fit() {
  const [before, at] = [storedFlame(), view.frame];
  // Keys that set a number are already in the pose.
  const tracks = before.tracks.filter(({ action }) => action !== actions.set);
  const frame = isAtRest() ? before.frame : 1 + (playhead() / reel().fps) * before.fps;
  const { scale, zoom, center_x, center_y } = await ask("frame", { flame: shownFlame({ ...flame(), tracks, frame }) });
  if (storedFlame() !== before || view.frame !== at) return;
  edit((copy) => Object.assign(copy.camera, { scale, zoom, center_x, center_y }));
}

const scale = member(camera, "scale", () => "scale");
/** @type {Binding<number>} */
const zoom = { ...scale, get: () => scale.get() / flame().width, set: (value) => scale.set(value * flame().width) };

/** @param {string} label @param {number} factor */
const zoomBy = (label, factor) =>
  button(label, `Zoom ${label}`, () => edit((copy) => Object.assign(copy.camera, { scale: scale.get() * factor })));

/** @param {"width" | "height"} key @returns {Binding<number>} */
const side = (key) => ({
  get: () => flame()[key],
  set(value) {
    const size = { width: flame().width, height: flame().height };
    size[key] = Math.max(value, 1);
    adjustStored((copy) => resize(copy, size.width, size.height));
  },
});

/** @param {number} across @param {number} down */
const aspect = (across, down) =>
  button(`${across}:${down}`, "", () => {
    side("height").set(Math.ceil((flame().width * down) / across));
    settle();
  });

/** @type {Panel} */
export const cameraPanel = {
  title: "Camera",
  structure: () => 0,
  build: () => [
    section(
      "Picture",
      ...controlsIn("Title"),
      field(
        "Size",
        "In pixels",
        numberBox("Picture width", side("width"), true),
        numberBox("Picture height", side("height"), true),
      ),
      box("row", aspect(16, 9), aspect(3, 2), aspect(1, 1), aspect(4, 5), aspect(9, 16)),
      ...controlsIn("Picture"),
    ),
    section(
      "View",
      slider("Zoom", "The picture's width is 1 / zoom", zoom, { low: 0.02, high: 5, usual: 0.25, logarithmic: true }),
      box("row end", zoomBy("÷10", 1 / 10), zoomBy("÷2", 1 / 2), zoomBy("×2", 2), zoomBy("×10", 10)),
      ...controlsIn("View"),
      field(
        "Centre",
        "",
        numberBox(
          "Centre x",
          member(camera, "center_x", () => "center_x"),
        ),
        numberBox(
          "Centre y",
          member(camera, "center_y", () => "center_y"),
        ),
      ),
      ...["camera", "mirror"].map(groupSettings),
    ),
    section(
      "3D",
      hint("Variations such as bubble, hemisphere and zcone lift points out of the plane."),
      ...controlsIn("3D"),
      ...["focus", "bokeh", "stereo"].map(groupSettings),
    ),
    section("Loop", ...controlsIn("Loop"), ...["shutter", "trail", "pace", "interpolation"].map(groupSettings)),
    section(
      "Sampling",
      groupSettings("orbits"),
      folded("More settings", () => [...leftSettings("flame"), ...leftSettings("layers")]),
    ),
  ],
};
