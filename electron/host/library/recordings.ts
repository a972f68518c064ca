import { readSnapshot, SNAPSHOT_EXTENSION, type Snapshot } from '#common/files/snapshot';
import { ItemFolder } from './item-folder';

/** A recording's file is named `<experiment>.<preset>.warpscope`. */
export async function readRecordings(folder: string, experiment: string): Promise<Snapshot[]> {
  const items = new ItemFolder(folder, `.${SNAPSHOT_EXTENSION}`, readSnapshot);
  const ids = (await items.ids()).filter((id) => id.startsWith(`${experiment}.`));
  return Promise.all(ids.map((id) => items.read(id)));
}
