import { studio } from "./api.js";
import { append } from "./files.js";
import { look } from "./store.js";

/** Three half-size copies: the simplest flame that shows what an xform does. */
export function newFlame() {
  const flame = structuredClone(studio.blank);
  const [layer] = flame.layers;
  const corners = [
    [0, -0.5],
    [-0.55, 0.45],
    [0.55, 0.45],
  ];
  layer.xforms = corners.map(([e, f], i) => ({
    ...structuredClone(layer.xforms[0]),
    color: 0.3 + 0.3 * i,
    affine: { a: 0.5, b: 0, c: 0, d: 0.5, e, f },
  }));
  layer.palette.colors = studio.palettes[0].colors;
  Object.assign(flame.tone, { brightness: 6, gamma: 3, highlight_power: 1 });
  flame.camera.scale = 450;
  append([{ ...flame, name: "new", width: 1920, height: 1080, quality: 500, supersample: 2 }]);
  look({ tab: "Xforms", xform: 0, triangles: true });
}
