// Where the panels have each of the library's settings.

import { studio } from "./api.js";
import { folded } from "./controls.js";
import { xformPath } from "./paths.js";
import { controlOf } from "./setting_controls.js";
import { flame, layer, view, xform } from "./store.js";

/** @param {Setting} setting */
const levelOf = ({ path }) => (path.includes(".") ? path.slice(0, path.indexOf(".")) : "flame");

/** How the paths of the chosen xform begin. */
export const xformStart = () => `${xformPath(flame(), view.layer, view.xform)}.`;

/** @type {Record<string, Pick<import("./setting_controls.js").Owned, "owner" | "start">>} */
const owners = {
  flame: { owner: (of) => of, start: () => "" },
  layers: { owner: layer, start: () => `layers.${view.layer}.` },
  xforms: { owner: xform, start: xformStart },
};

/** Those of the flame, and of the chosen layer and xform. The size, the plane's affines and xaos have other editors. */
export const settings = studio.schema
  .filter((each) => levelOf(each) in owners && !/^(width|height|xforms\.0\.(affine|post|xaos))$/.test(each.path))
  .map((each) => ({ ...each, ...owners[levelOf(each)] }));

/** @param {string} name The section that their declarations give. */
export const controlsIn = (name) => settings.filter((each) => each.section === name).map(controlOf);

/** @param {"lamps" | "materials"} list @param {number} index */
export const controlsOfItem = (list, index) =>
  studio.schema
    .filter(({ path }) => path.startsWith(`${list}.0.`))
    .map((each) => controlOf({ ...each, owner: (of) => of[list][index], start: () => `${list}.${index}.` }));

/** The groups that the panels fold away by name, with their titles. */
const groups = new Map(
  Object.entries({
    antialias: "Jitter",
    backdrop: "Backdrop",
    bokeh: "Bokeh",
    camera: "Exact view",
    depth_map: "Depth map",
    field: "Weighting field",
    filter: "Filter",
    focus: "Focus",
    glints: "Glints",
    gradient_map: "Gradient map",
    interpolation: "Blending",
    mirror: "Symmetry",
    mixer: "Channel mixer",
    occlusion: "Occlusion",
    orbits: "Orbit",
    pace: "Sequence",
    post_blur: "Post blur",
    shadows: "Shadow",
    shutter: "Shutter",
    stereo: "Stereo",
    tint: "Tint",
    tone: "Exposure",
    trail: "Trail",
  }),
);

/** @param {Setting} setting */
const groupOf = ({ members }) => (members.length > 1 && groups.has(members[0]) ? members[0] : "");

/**
 * What it belongs to, in words.
 * @param {Setting} setting
 */
export const headingOf = (setting) =>
  [{ layers: "Layer", xforms: "Xform" }[levelOf(setting)], setting.section || groups.get(groupOf(setting))]
    .filter(Boolean)
    .join(": ") || "Flame";

/**
 * Those of its settings that have no control of their own.
 * @param {string} group
 */
export const controlsOfGroup = (group) =>
  settings
    .filter((each) => groupOf(each) === group && !each.section && !each.path.startsWith("center_"))
    .map(controlOf);

/** @param {string} group */
export const groupSettings = (group) => folded(`${groups.get(group)} settings`, () => controlsOfGroup(group));

/**
 * The settings that are nowhere else.
 * @param {"flame" | "layers" | "xforms"} level
 */
export const leftSettings = (level) =>
  settings.filter((each) => levelOf(each) === level && !each.section && !groupOf(each)).map(controlOf);
