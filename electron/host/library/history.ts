/** Past runs, a snapshot each. An index makes lists quick, and is rebuilt from them if it is lost. */
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import {
  readSnapshot,
  SNAPSHOT_EXTENSION,
  snapshotFrom,
  type Annotations,
  type Snapshot,
} from '#common/files/snapshot';
import {
  historyEntrySchema,
  historyIdFor,
  matches,
  summarise,
  type HistoryEntry,
} from '#common/files/summary';
import type { Listing } from '#common/protocol/lab';
import { serialQueue } from '#common/queue';
import { writeWhole } from '../files';
import { Shelf } from './shelf';

/** Beyond these, the oldest runs without a title, notes or a pin are deleted. */
export const MOST_PLAIN_RUNS = 10_000;
const MOST_PLAIN_BYTES = 2 ** 30;

/** A row is trusted while its file still has the same time and size. */
const indexSchema = z.array(
  z.object({ modified: z.number(), size: z.number(), entry: historyEntrySchema }),
);
type Row = z.infer<typeof indexSchema>[number];

const isPlain = ({ title, notes, pinned }: Annotations): boolean => !title && !notes && !pinned;

export class History {
  private readonly shelf: Shelf<Snapshot>;
  private readonly inTurn = serialQueue();
  private rows: Row[] | undefined;
  /** Found while saving, and kept until somebody looks. */
  private readonly problems: string[] = [];

  constructor(
    folder: string,
    private readonly mostPlainRuns = MOST_PLAIN_RUNS,
  ) {
    this.shelf = new Shelf(folder, `.${SNAPSHOT_EXTENSION}`, readSnapshot);
  }

  search(query: string, most: number): Promise<Listing<HistoryEntry> & { total: number }> {
    return this.inTurn(async () => {
      const entries = (await this.refresh()).map(({ entry }) => entry);
      const found = query.trim() ? entries.filter((entry) => matches(entry, query)) : entries;
      return {
        items: found.slice(0, most),
        total: found.length,
        problems: [...new Set(this.problems.splice(0))],
      };
    });
  }

  open(id: string): Promise<Snapshot> {
    return this.inTurn(() => this.shelf.read(id));
  }

  save(snapshot: Snapshot, id = historyIdFor(snapshot)): Promise<string> {
    return this.inTurn(async () => {
      await this.shelf.write(id, snapshotFrom(snapshot));
      await this.prune(id);
      return id;
    });
  }

  annotate(id: string, annotations: Annotations): Promise<void> {
    return this.inTurn(async () =>
      this.shelf.write(id, { ...(await this.shelf.read(id)), ...annotations }),
    );
  }

  delete(id: string): Promise<void> {
    return this.inTurn(() => this.shelf.delete(id));
  }

  private get indexFile(): string {
    return path.join(this.shelf.folder, 'index.json');
  }

  private async readIndex(): Promise<Row[]> {
    try {
      return indexSchema.parse(JSON.parse(await readFile(this.indexFile, 'utf8')));
    } catch {
      return [];
    }
  }

  /** Newest first. Other processes write here too, so the folder has the last word. */
  private async refresh(): Promise<Row[]> {
    const known = new Map(
      (this.rows ?? (await this.readIndex())).map((row) => [row.entry.id, row]),
    );
    const rows: Row[] = [];
    for (const id of await this.shelf.ids()) {
      // Ten thousand of these are several times quicker in a row than through the thread pool.
      const facts = statSync(this.shelf.fileOf(id), { throwIfNoEntry: false });
      const row = known.get(id);
      if (!facts) continue;
      if (row?.modified === facts.mtimeMs && row.size === facts.size) {
        rows.push(row);
        continue;
      }
      const snapshot = await this.shelf.tryRead(id, this.problems);
      if (snapshot)
        rows.push({ modified: facts.mtimeMs, size: facts.size, entry: summarise(id, snapshot) });
    }
    rows.sort((a, b) => Date.parse(b.entry.createdAt) - Date.parse(a.entry.createdAt));
    if (rows.length !== known.size || rows.some((row) => row !== known.get(row.entry.id))) {
      await writeWhole(this.indexFile, JSON.stringify(rows)).catch(() => undefined);
    }
    return (this.rows = rows);
  }

  private async prune(justSaved: string): Promise<void> {
    let [runs, bytes] = [0, 0];
    for (const { entry, size } of (await this.refresh()).filter((row) => isPlain(row.entry))) {
      [runs, bytes] = [runs + 1, bytes + size];
      if (entry.id === justSaved || (runs <= this.mostPlainRuns && bytes <= MOST_PLAIN_BYTES))
        continue;
      // The file itself decides, in case another process has just named it.
      const snapshot = await this.shelf.tryRead(entry.id, this.problems);
      if (snapshot && isPlain(snapshot)) await this.shelf.delete(entry.id);
    }
  }
}
