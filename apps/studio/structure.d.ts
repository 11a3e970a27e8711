// What the editing of xforms and layers uses, beyond types.d.ts.

interface Layer {
  name: string;
  weight: number;
  /** 0 hides it. */
  density: number;
}

interface Flame {
  /** The elements of its file that are kept without being read, as XML. */
  extras: { attributes: [string, string][]; elements: string[] };
}

interface Start {
  /** The name of a flame that only carries copied xforms. */
  clip_name: string;
}
