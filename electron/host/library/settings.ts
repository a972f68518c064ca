/** The settings file. Whatever is wrong with it costs only the values at fault, and is reported. */
import { createHash } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { sameJson } from '#common/base/collections';
import { InputError, messageOf } from '#common/base/errors';
import { readSettings, type Settings, type StoredSettings } from '#common/files/settings/settings';
import { applyEdit, type SettingsEdit } from '#common/files/settings/settings-edit';
import { serialQueue } from '#common/base/queue';
import { codeOf, failedTo, readBytes, writeWhole } from '../disk/files';
import { ItemFolder } from './item-folder';

const ID = 'settings';
const NEWER = 'settings.json is from a newer Warpscope, so this one leaves it as it is.';

type Found = StoredSettings & { bytes?: Uint8Array };

export class SettingsFile {
  private readonly items: ItemFolder<Settings>;
  private readonly inTurn = serialQueue();
  /** Kept until a page asks, since the main process reads the file before there is one. */
  private readonly problems = new Set<string>();

  constructor(home: string) {
    this.items = new ItemFolder(home, '.json', (name, bytes) => readSettings(name, bytes).settings);
  }

  /** Never fails: the app must start, whatever has become of the file. */
  load(): Promise<Settings> {
    return this.inTurn(async () => {
      let found: Found | undefined;
      try {
        found = await this.read();
        if (found.newer) this.problems.add(NEWER);
        return found.damage ? await this.update((settings) => settings) : found.settings;
      } catch (error) {
        this.problems.add([found?.damage, messageOf(error)].filter(Boolean).join(' '));
        return found?.settings ?? {};
      }
    });
  }

  async save(changes: Settings): Promise<void> {
    await this.inTurn(() => this.update((settings) => ({ ...settings, ...changes })));
  }

  /** Answers with the settings as they now are. Without an edit, it only reads them. */
  async edit(edit?: SettingsEdit): Promise<{ settings: Settings; problems: string[] }> {
    const settings = await (edit
      ? this.inTurn(() => this.update((stored) => applyEdit(stored, edit)))
      : this.load());
    const problems = [...this.problems];
    this.problems.clear();
    return { settings, problems };
  }

  private async read(): Promise<Found> {
    try {
      const bytes = await readBytes(this.items.fileOf(ID));
      return { ...readSettings(`${ID}.json`, bytes), bytes };
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(codeOf(error))) return { settings: {} };
      throw error;
    }
  }

  private update(change: (settings: Settings) => Settings): Promise<Settings> {
    return this.items.locked(async () => {
      const { settings, damage, newer, bytes } = await this.read();
      if (newer) throw new InputError(NEWER);
      const copy = damage && bytes && (await this.keepCopy(bytes));
      const changed = change(settings);
      if (copy || !sameJson(changed, settings)) await this.items.write(ID, changed);
      if (copy)
        this.problems.add(`${damage} All that could be read is kept. The old file is now ${copy}.`);
      return changed;
    });
  }

  private async keepCopy(bytes: Uint8Array): Promise<string> {
    const folder = path.join(this.items.folder, 'damaged');
    // Named by its contents, so that a save which keeps failing leaves one copy.
    const digest = createHash('sha256').update(bytes).digest('hex').slice(0, 8);
    const copy = path.join(folder, `${ID}-${digest}.json`);
    await mkdir(folder, { recursive: true }).catch(failedTo('create', folder));
    await writeWhole(copy, bytes);
    return copy;
  }
}
