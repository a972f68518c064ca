/** Past runs, a snapshot each. An index makes lists quick, and is rebuilt from them if it is lost. */
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { readJson } from '#common/files/json';
import { anySnapshotFrom, readAnySnapshot, type AnySnapshot } from '#common/files/program-snapshot';
import { SNAPSHOT_EXTENSION, type Annotations } from '#common/files/snapshot';
import {
  dateWriter,
  historyEntrySchema,
  historyIdFor,
  matches,
  summarise,
  type DateStyle,
  type HistoryEntry,
} from '#common/files/summary';
import type { Listing } from '#common/protocol/lab';
import { serialQueue } from '#common/base/queue';
import { codeOf, writeWhole } from '../disk/files';
import { ItemFolder } from './item-folder';

/** Beyond these, the oldest runs without a title, notes or a pin are deleted. */
export const MOST_PLAIN_RUNS = 10_000;
const MOST_PLAIN_BYTES = 2 ** 30;

/** A row is trusted while its file still has the same time and size. */
const indexSchema = z.array(
  z.object({ modified: z.number(), size: z.number(), entry: historyEntrySchema }),
);
type Row = z.infer<typeof indexSchema>[number];

const isPlain = ({ title, notes, pinned }: Annotations): boolean => !title && !notes && !pinned;

/** Sound, and still with any fields that a newer Warpscope added, which `readAnySnapshot` leaves out. */
const readAsStored = (name: string, bytes: Uint8Array): AnySnapshot =>
  readJson(name, bytes, (json) => {
    anySnapshotFrom(json);
    return json as AnySnapshot;
  });

export class History {
  private readonly items: ItemFolder<AnySnapshot>;
  private readonly asStored: ItemFolder<AnySnapshot>;
  private readonly inTurn = serialQueue();
  private rows: Row[] | undefined;

  constructor(
    folder: string,
    private readonly mostPlainRuns = MOST_PLAIN_RUNS,
  ) {
    this.items = new ItemFolder(folder, `.${SNAPSHOT_EXTENSION}`, readAnySnapshot);
    this.asStored = new ItemFolder(folder, `.${SNAPSHOT_EXTENSION}`, readAsStored);
  }

  /** `dates` is how the user sees them, since that is how they will search for one. */
  search(
    query: string,
    most: number,
    dates: DateStyle = {},
  ): Promise<Listing<HistoryEntry> & { total: number }> {
    return this.inTurn(async () => {
      const problems: string[] = [];
      const rows = await this.refresh((id) => this.items.tryRead(id, problems));
      const entries = rows.map(({ entry }) => entry);
      const writeDate = dateWriter(dates);
      const found = query.trim()
        ? entries.filter((entry) => matches(entry, query, writeDate))
        : entries;
      return { items: found.slice(0, most), total: found.length, problems };
    });
  }

  open(id: string): Promise<AnySnapshot> {
    return this.inTurn(() => this.items.read(id));
  }

  save(snapshot: AnySnapshot, id = historyIdFor(snapshot)): Promise<string> {
    return this.inTurn(async () => {
      await this.items.write(id, anySnapshotFrom(snapshot));
      await this.prune(id);
      return id;
    });
  }

  /** Changes only the fields that are given. If there is no such run, `ifMissing` is kept as it. */
  annotate(id: string, changes: Annotations, ifMissing?: AnySnapshot): Promise<void> {
    const change = async () => {
      const stored = await this.asStored.read(id).catch((error: unknown) => {
        if (ifMissing && codeOf(error) === 'ENOENT') return anySnapshotFrom(ifMissing);
        throw error;
      });
      await this.asStored.write(id, { ...stored, ...changes });
    };
    return this.inTurn(() => this.items.locked(change));
  }

  delete(id: string): Promise<void> {
    return this.inTurn(() => this.items.delete(id));
  }

  private get indexFile(): string {
    return path.join(this.items.folder, 'index.json');
  }

  private async readIndex(): Promise<Row[]> {
    try {
      return indexSchema.parse(JSON.parse(await readFile(this.indexFile, 'utf8')));
    } catch {
      return [];
    }
  }

  /** Newest first. Other processes write here too, so the folder has the last word. */
  private async refresh(read: (id: string) => Promise<AnySnapshot | undefined>): Promise<Row[]> {
    const known = new Map(
      (this.rows ?? (await this.readIndex())).map((row) => [row.entry.id, row]),
    );
    const rows: Row[] = [];
    for (const id of await this.items.ids()) {
      // Ten thousand of these are several times quicker in a row than through the thread pool.
      const facts = statSync(this.items.fileOf(id), { throwIfNoEntry: false });
      const row = known.get(id);
      if (!facts) continue;
      if (row?.modified === facts.mtimeMs && row.size === facts.size) {
        rows.push(row);
        continue;
      }
      const snapshot = await read(id);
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
    const rows = await this.refresh((id) => this.items.peek(id));
    for (const { entry, size } of rows.filter((row) => isPlain(row.entry))) {
      [runs, bytes] = [runs + 1, bytes + size];
      if (entry.id === justSaved || (runs <= this.mostPlainRuns && bytes <= MOST_PLAIN_BYTES))
        continue;
      // The file itself decides, in case another process has just named it.
      await this.items.locked(async () => {
        const snapshot = await this.items.peek(entry.id);
        if (snapshot && isPlain(snapshot)) await this.items.delete(entry.id);
      });
    }
  }
}
