// The members of include/flambeau/flame.hpp that the page uses. The others travel with them untouched.

type Point = [number, number];
type Affine = Record<"a" | "b" | "c" | "d" | "e" | "f", number>;
type Color = Record<"r" | "g" | "b" | "a", number>;

interface Variation {
  name: string;
  weight: number;
  parameters: Record<string, number>;
  /** Pre, regular or post. */
  stage: number;
  /** Whose formulas: Fractorium's, Apophysis's, flam3's or JWildfire's. */
  flavor: number;
  formula: string;
  /** Texts, as UTF-8. */
  resources?: Record<string, number[]>;
}

interface Xform extends Record<"weight" | "color" | "color_speed" | "opacity", number> {
  name: string;
  affine: Affine;
  post: Affine;
  variations: Variation[];
  xaos: number[];
  animate: boolean;
  dormant: Variation[];
  field: { image: string };
}

interface Layer {
  xforms: Xform[];
  finals: Xform[];
  palette: { colors: Color[]; mode: number; span: number };
  gradient_map: { image: string };
  backdrops: Xform[];
}

interface Curve {
  /** Spline or Bézier. */
  kind: number;
  points: { x: number; y: number }[];
}

type Camera = Record<
  | ("center_x" | "center_y" | "scale" | "zoom" | "rotate" | "rule")
  | ("pitch" | "yaw" | "roll" | "z" | "perspective" | "depth_blur" | "shift_x" | "shift_y" | "shift_z"),
  number
>;

interface Tone extends Record<"brightness" | "gamma" | "gamma_threshold" | "vibrancy" | "highlight_power", number> {
  early_clip: boolean;
  background: Color;
  curves: Curve[];
}

interface Track extends Record<"amount" | "frequency" | "offset" | "attack" | "release", number> {
  path: string;
  /** tracks.js names the values of these three. */
  action: number;
  clock: number;
  source: number;
  /** The keys are a time and a value in turn. */
  envelope: { kind: number; keys: number[] };
  eases: string;
  band: string;
}

interface Flame extends Record<"width" | "height" | "quality" | "supersample" | "frame" | "fps", number> {
  name: string;
  layers: Layer[];
  camera: Camera;
  filter: { shape: number; radius: number };
  estimator: { radius: number; minimum: number; curve: number };
  tone: Tone;
  pace: { turns: number; turn_seconds: number; blend_seconds: number };
  shutter: { samples: number; width: number };
  backdrop: { image: string };
  fog: { density: number };
  solid: boolean;
  original: { dialect: string; text: string };
  mixer: { mode: number; curves: { kind: number; keys: number[] }[] };
  lamps: object[];
  tracks: Track[];
  materials: { image?: string }[];
  /** In place of `images`: for each name, the id by which the server knows the file. */
  image_ids: Record<string, string>;
}

interface Entry {
  flame: Flame | null;
  /** By which the server knows it, or empty. */
  id: string;
  error: string;
  unsupported: string[];
}

interface VariationInfo {
  name: string;
  description: string;
  family: string;
  parameters: { name: string; usual: number; minimum: number | null; maximum: number | null; integer: boolean }[];
  resources: { name: string; usual: string }[];
}

interface NamedPalette {
  name: string;
  colors: Color[];
}

interface Setting extends Record<"path" | "type" | "description" | "section" | "label", string> {
  usual: unknown;
  choices: string[];
  /** The way to it from its flame or xform. */
  members: string[];
  low: number;
  high: number;
  /** Its limits. JSON has no infinity. */
  least: number | null;
  most: number | null;
  /** Linear, logarithmic, or radians shown as degrees. */
  scale: number;
  /** Whether a track can move it. */
  moves: boolean;
}

interface Start {
  schema: Setting[];
  device: string;
  /** How to get a faster device, if there is a way. */
  advice: string;
  quick_samples: number;
  variations: VariationInfo[];
  palettes: NamedPalette[];
  families: string[];
  blank: Flame;
  blank_track: Track;
  /** By extension. The first is the usual one. */
  codecs: Record<string, string[]>;
  folder: string;
  path: string;
  writable: boolean;
  stamp: string;
  entries: Entry[];
}

/** How the timeline plays the flames. */
interface Reel {
  /** The chosen flame without a loop, with one, or all in a sequence. */
  play: number;
  closed: boolean;
  /** 0 leaves the length to the sound, or to the flames. */
  seconds: number;
  fps: number;
  sound: { id: string; name: string } | null;
}

/** A frame of the timeline, with what turns that into the time of any of the chosen flame's tracks. */
interface Moment extends Record<"frame" | "fps" | "ownFps" | "turns", number> {
  /** The frames between which the flame makes its `turns`. */
  loop: number[];
}

/** What undo brings back. It is never changed in place, so versions share their flames. */
interface Work<Item = Flame> {
  flames: Item[];
  index: number;
  /** What it is called, and where Save writes; that is empty if Save has to ask. */
  name: string;
  path: string;
  /** Differs whenever the flames do. */
  revision: number;
  /** It is missing until it is first changed. */
  reel?: Reel;
}

interface Session<Item = Flame> {
  work: Work<Item>;
  undo: Work<Item>[];
  redo: Work<Item>[];
  saved: number;
  /** The revisions that never expire from the history: unsaved work that another tab's took the place of. */
  pinned?: number[];
  /** Of the files that were read or written, by path. */
  stamps: Record<string, string>;
}

interface StoredSession extends Session<string> {
  version: 2;
  time: number;
}

/** Its strips, from the top. */
type Picture = Blob[];

/** A picture of the preview. `landed` counts a pixel's samples that fell in the frame; `seconds` are the server's. */
interface Drawn extends Record<"quality" | "goal" | "landed" | "seconds", number> {
  picture: Picture;
}

/** A value that a control shows and changes. */
interface Binding<T> {
  get(): T;
  set(value: T): void;
  /** Of the numbers behind it, if tracks can move them. */
  paths?: () => string[];
}

interface Panel {
  title: string;
  /** It is built again when this changes. */
  structure(): unknown;
  build(): Node[];
}
