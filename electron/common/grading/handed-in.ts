/** A file that was handed in, wherever it lies: on a disk, in a browser, or in a zip. */
export interface HandedIn {
  /** What the report calls it. */
  path: string;
  /** The end of `path` that lies in a folder or a zip. Absent if the user named this very file. */
  foundAs?: string;
  /** A link could lead to the reference, or to another's work, so it is not followed. */
  isPlain: boolean;
  size: number;
  modifiedMs: number;
  read(from: number, length: number): Promise<Uint8Array>;
}

export const partsOf = (path: string): string[] =>
  path.split(/[\\/]/).filter((part) => part !== '' && part !== '.');

export const isZip = ({ path }: HandedIn): boolean => /\.zip$/i.test(path);
