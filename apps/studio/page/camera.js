// Between a flame's plane and its picture, which is here 1 wide with its middle at the origin.

import { actions, clocks, sources } from "./tracks.js";

const jwildfire = 1;

/**
 * Whether the picture turns about the origin, and its centre is applied after that.
 * @param {Flame} flame
 */
function turnsFirst({ camera, fog, solid }) {
  const { rule, pitch, yaw, roll, perspective, depth_blur, shift_x, shift_y, shift_z } = camera;
  const depths = [pitch, yaw, roll, perspective, depth_blur, shift_x, shift_y, shift_z, fog.density];
  return rule === jwildfire && (solid || depths.some(Boolean));
}

/**
 * From the plane in which the camera's centre is given.
 * @param {Flame} flame
 */
function framing(flame) {
  const { camera, width } = flame;
  const scale = (camera.scale * 2 ** camera.zoom) / width;
  const turn = turnsFirst(flame) ? 0 : camera.rotate;
  return new DOMMatrix().rotate(turn).scale(scale).translate(-camera.center_x, -camera.center_y);
}

/**
 * It leaves out the camera's tilt.
 * @param {Flame} flame
 */
export function lens(flame) {
  const { rotate, perspective, shift_x, shift_y, shift_z } = flame.camera;
  const distance = 1 + (1 - perspective) * shift_z;
  return framing(flame)
    .scale(distance > 0 ? 1 / distance : 1)
    .translate(shift_x, shift_y)
    .rotate(turnsFirst(flame) ? rotate : 0);
}

/** @param {DOMMatrix} matrix @param {Point} point @returns {Point} */
export const through = ({ a, b, c, d, e, f }, [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/**
 * Moves the camera so that `point` of the plane shows at `place`.
 * @param {Flame} flame @param {Point} point @param {Point} place
 */
export function pin(flame, point, place) {
  const back = framing(flame).inverse();
  const [held, now] = [through(back, through(lens(flame), point)), through(back, place)];
  flame.camera.center_x += held[0] - now[0];
  flame.camera.center_y += held[1] - now[1];
}

/**
 * About the picture's middle.
 * @param {Flame} flame @param {number} rotate
 */
export function turnTo(flame, rotate) {
  const middle = through(lens(flame).inverse(), [0, 0]);
  flame.camera.rotate = rotate;
  if (turnsFirst(flame)) pin(flame, middle, [0, 0]);
}

/** @param {Flame} flame @param {number} width @param {number} height */
export function resize(flame, width, height) {
  const factor = width / flame.width;
  flame.camera.scale *= factor;
  let isInPixels = false;
  for (const [i, track] of flame.tracks.entries()) {
    // One of JWildfire's that adds to the track before it has that one's unit.
    if (track.action !== actions.add || track.clock !== clocks.frames || track.path !== flame.tracks[i - 1]?.path)
      isInPixels = track.path === "scale" && track.action !== actions.multiply;
    if (!isInPixels) continue;
    track.envelope.keys = track.envelope.keys.map((number, at) => (at % 2 ? number * factor : number));
    if (track.source !== sources.keys) track.amount *= factor;
  }
  Object.assign(flame, { width, height });
}
