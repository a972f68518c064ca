/** Files as a browser gives them: chosen or dropped, alone or as a folder, and with no path. */
import { InputError } from '#common/base/errors';
import { count } from '#common/base/format';
import { pickFiles } from '../../bridge';

export interface Given {
  /** Present for a folder. */
  folder?: string;
  /** By their paths within that folder. */
  files: Map<string, File>;
}

const MOST_FILES = 5000;

export const looseFiles = (files: File[]): Given => ({
  files: new Map(files.map((file) => [file.name, file])),
});

export async function pickFolder(): Promise<Given | undefined> {
  const files = await pickFiles({ webkitdirectory: true });
  const [folder] = files[0]?.webkitRelativePath.split('/') ?? [];
  if (folder === undefined) return undefined;
  const within = (file: File) => file.webkitRelativePath.slice(folder.length + 1);
  return { folder, files: new Map(files.map((file) => [within(file), file])) };
}

/** A reader answers with some of the entries at a time, and at the end with none. */
async function entriesOf(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
  return some.length > 0 ? [...some, ...(await entriesOf(reader))] : [];
}

async function readFolder(root: FileSystemEntry): Promise<Given> {
  const files = new Map<string, File>();
  async function add(entry: FileSystemEntry): Promise<void> {
    if (files.size >= MOST_FILES)
      throw new InputError(`${root.name} has more than ${count(MOST_FILES)} files.`);
    if (entry.isFile) {
      const file = await new Promise<File>((done, fail) =>
        (entry as FileSystemFileEntry).file(done, fail),
      );
      return void files.set(entry.fullPath.slice(root.fullPath.length + 1), file);
    }
    for (const each of await entriesOf((entry as FileSystemDirectoryEntry).createReader()))
      if (!each.name.startsWith('.')) await add(each);
  }
  await add(root);
  return { folder: root.name, files };
}

/** The loose files together, and then each folder. Call it at once: a drop's items do not last. */
export function droppedIn({ items }: DataTransfer): (() => Promise<Given>)[] {
  const all = Array.from(items, (item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const files = all.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? [file] : []));
  return [
    ...(files.length > 0 ? [() => Promise.resolve(looseFiles(files))] : []),
    ...all.flatMap(({ entry }) => (entry?.isDirectory ? [() => readFolder(entry)] : [])),
  ];
}
