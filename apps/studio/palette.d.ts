// What the palette editor keeps and asks for. include/flambeau/palette.hpp says what the members mean.

type Palette = Layer["palette"] & { recipe?: PaletteRecipe };

interface PaletteStop {
  place: number;
  color: Color;
  origin?: number;
  next_origin?: number;
}

type PaletteAmount = "frequency" | "shift" | "blur" | "hue" | "saturation" | "brightness" | "contrast";
type PaletteAdjustments = Record<PaletteAmount, number> & { reverse: boolean };

/** How a palette's colours were made. It is kept in the flame, so undo and a reload bring it back; files lack it. */
interface PaletteRecipe {
  /** The colours before any edit, as JSON, which is quick to copy. */
  base: string;
  /** Missing until one is edited. */
  stops?: PaletteStop[];
  adjustments: PaletteAdjustments;
  /** The fingerprint of the result. Once the colours have been changed in another way, the recipe is void. */
  result: number;
}

interface MadePalette {
  stops: PaletteStop[];
  /** In hex, before the adjustments. */
  painted: string;
}

/** One of the browser's. Its colours are in hex, or else listed. */
interface ListedPalette {
  name: string;
  hex?: string;
  colors?: Color[];
  /** Of one that the user has saved. */
  id?: string;
}

interface PaletteCollection {
  title: string;
  palettes: ListedPalette[];
  /** Of an imported file's record. */
  key?: IDBValidKey;
  /** Why it is empty. */
  note?: string;
}
