/** The files in a zip. Nothing is unpacked to a disk, and only what is asked for is inflated. */
import {
  ERR_ENCRYPTED,
  ERR_UNSAFE_FILENAME,
  Reader,
  Uint8ArrayWriter,
  ZipReader,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { InputError, messageOf } from '../base/errors';
import { bytes, count } from '../base/format';
import { partsOf, type HandedIn } from './handed-in';

const DEEPEST_FOLDERS = 32;

/** What a zip may hold. Opening one uses some of it up. */
export class ZipAllowance {
  private entries = 0;
  private unpackedBytes = 0;

  constructor(
    private readonly mostEntries: number,
    private readonly mostBytes: number,
  ) {}

  take(unpackedBytes: number): void {
    if (++this.entries > this.mostEntries)
      throw new InputError(`The zip is too large: it has over ${count(this.mostEntries)} files.`);
    if ((this.unpackedBytes += unpackedBytes) > this.mostBytes)
      throw new InputError(
        `The zip is too large: it would unpack to over ${bytes(this.mostBytes, 'round')}.`,
      );
  }
}

class HandedInReader extends Reader<HandedIn> {
  constructor(private readonly file: HandedIn) {
    super(file);
    this.size = file.size;
  }

  override readUint8Array(from: number, length: number): Promise<Uint8Array> {
    return this.file.read(from, Math.max(0, Math.min(length, this.file.size - from)));
  }
}

function refusal(error: unknown): never {
  if (error instanceof InputError) throw error;
  const causes: Record<string, string> = {
    [ERR_UNSAFE_FILENAME]: 'The zip has a path that leaves its folder.',
    [ERR_ENCRYPTED]: 'The zip is locked with a password.',
  };
  const message = messageOf(error);
  throw new InputError(causes[message] ?? `The zip is damaged, or is no zip: ${message}.`);
}

/** Throws an InputError that says why a zip is refused. */
export async function filesInZip(zip: HandedIn, allowance: ZipAllowance): Promise<HandedIn[]> {
  // The library stops at the size that an entry declares, so the allowance holds for a forged one.
  const options = { useWebWorkers: false, checkCrc32: true };
  const reader = new ZipReader(new HandedInReader(zip), options);
  // A zip within this one is read in many pieces, so the last such file is kept.
  let kept: { entry: FileEntry; data: Promise<Uint8Array> } | undefined;
  const read = async (entry: FileEntry, from: number, length: number): Promise<Uint8Array> => {
    const data =
      kept?.entry === entry ? kept.data : entry.getData(new Uint8ArrayWriter()).catch(refusal);
    if (length < entry.uncompressedSize) kept = { entry, data };
    return (await data).slice(from, from + length);
  };

  const files: HandedIn[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      allowance.take(entry.uncompressedSize);
      const parts = partsOf(entry.filename);
      if (parts.length > DEEPEST_FOLDERS)
        throw new InputError(
          `The zip is too deep: it has over ${DEEPEST_FOLDERS} levels of folders.`,
        );
      if (entry.directory || entry.filename.endsWith('\\')) continue;
      files.push({
        path: [zip.path, ...parts].join('/'),
        foundAs: parts.join('/'),
        isPlain: !entry.symlink,
        size: entry.uncompressedSize,
        modifiedMs: entry.lastModDate.getTime() || 0,
        read: (from, length) => read(entry, from, length),
      });
    }
  } catch (error) {
    refusal(error);
  }
  return files;
}
