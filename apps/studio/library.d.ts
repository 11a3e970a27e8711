/** A file on the server's machine, as it has just been read. */
interface ReadFile {
  path: string;
  name: string;
  writable: boolean;
  /** It is empty if there is no such file. */
  stamp: string;
  entries: Entry[];
}

interface Start {
  name: string;
}

interface Work<Item = Flame> {
  /**
   * Whether the flames with unknown variations were opened with the others. Work that an earlier release stored lacks
   * them, and Save must not take them for deleted.
   */
  hasUnknown?: boolean;
}

interface Xform {
  /** What its file said and the flame has no other place for, as names and values. */
  extras: { attributes: [string, string][]; elements: string[] };
}

interface LibraryStatus {
  folders: { id: string; path: string }[];
  /** Their keys. */
  favourites: string[];
  busy: boolean;
  read: number;
  files: number;
  notice: string;
  /** Changes when the cards do. */
  revision: number;
}

/** One flame of the library. */
interface Card extends Record<"key" | "name" | "author" | "variations" | "path" | "error", string> {
  /** Changes whenever its picture may. It is empty if the flame is broken. */
  look: string;
  /** Its path from the library's folder on. */
  file: string;
  /** All that a search looks through, once one has. */
  words?: string;
}

interface FolderCompletions {
  folders: { name: string; text: string }[];
  more: number;
  up: string;
}
