import { readSnapshot, SNAPSHOT_EXTENSION, type Snapshot } from '#common/files/snapshot';
import { Shelf } from './shelf';

/** A recording's file is named `<experiment>.<preset>.warpscope`. */
export async function readRecordings(folder: string, experiment: string): Promise<Snapshot[]> {
  const shelf = new Shelf(folder, `.${SNAPSHOT_EXTENSION}`, readSnapshot);
  const ids = (await shelf.ids()).filter((id) => id.startsWith(`${experiment}.`));
  return Promise.all(ids.map((id) => shelf.read(id)));
}
