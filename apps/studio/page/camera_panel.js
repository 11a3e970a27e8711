import { ask } from "./api.js";
import { resize } from "./camera.js";
import { field, numberBox, section, slider, textBox, toggle } from "./controls.js";
import { box, button, hint } from "./dom.js";
import { adjust, edit, flame, member, shownFlame } from "./store.js";

const camera = (/** @type {Flame} */ of) => of.camera;
const pace = (/** @type {Flame} */ of) => of.pace;
const shutter = (/** @type {Flame} */ of) => of.shutter;
const whole = (/** @type {Flame} */ of) => of;

export async function fit() {
  const before = flame();
  const framed = await ask("frame", { flame: shownFlame() });
  if (flame() === before) edit((copy) => Object.assign(copy, { camera: framed }));
}

/** @param {keyof Camera} key @param {() => number} factor @returns {Binding<number>} */
const scaled = (key, factor) => ({
  get: () => flame().camera[key] * factor(),
  set: (value) => member(camera, key).set(value / factor()),
});
const degrees = () => 180 / Math.PI;

/** @param {"width" | "height"} key @returns {Binding<number>} */
const side = (key) => ({
  get: () => flame()[key],
  set(value) {
    const size = { width: flame().width, height: flame().height };
    size[key] = Math.max(value, 1);
    adjust((copy) => resize(copy, size.width, size.height));
  },
});

/** @param {number} across @param {number} down */
const aspect = (across, down) =>
  button(`${across}:${down}`, "", () =>
    edit((copy) => resize(copy, copy.width, Math.ceil((copy.width * down) / across))),
  );

/** @type {Panel} */
export const cameraPanel = {
  title: "Camera",
  structure: () => 0,
  build: () => [
    section(
      "Picture",
      textBox("Name", "", member(whole, "name")),
      field("Size", "In pixels", numberBox("Width", side("width"), true), numberBox("Height", side("height"), true)),
      box("row", aspect(16, 9), aspect(3, 2), aspect(1, 1), aspect(4, 5), aspect(9, 16)),
      slider("Quality", "Samples for each pixel. More means less grain.", member(whole, "quality"), {
        low: 10,
        high: 10000,
        usual: 1000,
        logarithmic: true,
      }),
      slider("Supersample", "More gives smoother edges, and takes more memory", member(whole, "supersample"), {
        low: 1,
        high: 4,
        usual: 2,
        whole: true,
      }),
    ),
    section(
      "View",
      hint("On the picture: drag to pan, scroll to zoom, and drag with Shift or the right button to turn."),
      slider(
        "Zoom",
        "The picture's width is 1 / zoom",
        scaled("scale", () => 1 / flame().width),
        { low: 0.02, high: 5, usual: 0.25, logarithmic: true },
      ),
      slider("Turn", "In degrees", member(camera, "rotate"), { low: -180, high: 180, usual: 0 }),
      field(
        "Centre",
        "",
        numberBox("Centre x", member(camera, "center_x")),
        numberBox("Centre y", member(camera, "center_y")),
      ),
    ),
    section(
      "3D",
      hint("Variations such as bubble, hemisphere and zcone lift points out of the plane."),
      slider("Pitch", "Tilts the plane away, in degrees", scaled("pitch", degrees), { low: -90, high: 90, usual: 0 }),
      slider("Yaw", "Spins the plane, in degrees", scaled("yaw", degrees), { low: -180, high: 180, usual: 0 }),
      slider("Perspective", "Makes near parts larger", member(camera, "perspective"), { low: 0, high: 1, usual: 0 }),
      slider("Height", "Of the point that the camera looks at", member(camera, "z"), { low: -2, high: 2, usual: 0 }),
      slider("Depth blur", "Blurs what is nearer or further than that point", member(camera, "depth_blur"), {
        low: 0,
        high: 1,
        usual: 0,
      }),
    ),
    section(
      "Loop",
      slider("Turns", "How often the xforms turn", member(pace, "turns"), { low: 1, high: 8, usual: 1, whole: true }),
      slider("Turn time", "In seconds", member(pace, "turn_seconds"), { low: 1, high: 20, usual: 4 }),
      toggle("Clockwise", "Which way the xforms turn", member(pace, "clockwise")),
      slider("Motion blur", "The share of a frame for which the shutter is open", member(shutter, "width"), {
        low: 0,
        high: 2,
        usual: 0.5,
      }),
    ),
  ],
};
