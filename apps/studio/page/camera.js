// Between a flame's plane and its picture, which is here 1 wide with its middle at the origin.

/** @param {Flame} flame */
export function lens({ camera, width }) {
  const scale = (camera.scale * 2 ** camera.zoom) / width;
  return new DOMMatrix().rotate(camera.rotate).scale(scale).translate(-camera.center_x, -camera.center_y);
}

/** @param {DOMMatrix} matrix @param {Point} point @returns {Point} */
export const through = ({ a, b, c, d, e, f }, [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/**
 * Moves the camera so that `point` of the plane shows at `place`.
 * @param {Flame} flame @param {Point} point @param {Point} place
 */
export function pin(flame, point, place) {
  const now = through(lens(flame).inverse(), place);
  flame.camera.center_x += point[0] - now[0];
  flame.camera.center_y += point[1] - now[1];
}

/** @param {Flame} flame @param {number} width @param {number} height */
export function resize(flame, width, height) {
  flame.camera.scale *= width / flame.width;
  Object.assign(flame, { width, height });
}
