import path from 'node:path';
import { InputError } from '#common/base/errors';
import { builtInNames } from '#common/model/problems/catalogue';
import { presetFrom, readPreset, type Preset } from '#common/files/preset';
import type { Listing, StoredPreset } from '#common/protocol/lab';
import { ItemFolder, uniqueSuffix } from './item-folder';

/** In lower case. */
async function namesOn(items: ItemFolder<Preset>, exceptId?: string): Promise<string[]> {
  const names: string[] = [];
  for (const id of await items.ids()) {
    const preset = id === exceptId ? undefined : await items.peek(id);
    if (preset) names.push(preset.name.toLowerCase());
  }
  return names;
}

export class Presets {
  private readonly builtIn: ItemFolder<Preset>[];
  private readonly own: ItemFolder<Preset>;

  constructor(problemsFolder: string, ownFolder: string) {
    this.builtIn = builtInNames.map(
      (name) => new ItemFolder(path.join(problemsFolder, name, 'presets'), '.json', readPreset),
    );
    this.own = new ItemFolder(ownFolder, '.json', readPreset);
  }

  async list(): Promise<Listing<StoredPreset>> {
    const listing: Listing<StoredPreset> = { items: [], problems: [] };
    for (const folder of this.builtIn) {
      for (const id of (await folder.ids()).sort((a, b) => a.localeCompare(b)))
        listing.items.push({ id, builtIn: true, preset: await folder.read(id) });
    }
    for (const id of await this.own.ids()) {
      const preset = await this.own.tryRead(id, listing.problems);
      if (preset) listing.items.push({ id, builtIn: false, preset });
    }
    return listing;
  }

  /** The name is how the command line finds a preset, so no two may share one. */
  async save(given: Preset, id?: string): Promise<string> {
    const preset = presetFrom(given);
    const name = preset.name.toLowerCase();
    const slug =
      name
        .match(/[a-z\d]+/g)
        ?.join('-')
        .slice(0, 40) ?? 'preset';
    const chosen = id ?? `${slug}-${uniqueSuffix()}`;
    const builtIn = await Promise.all(this.builtIn.map((folder) => namesOn(folder)));
    await this.own.locked(async () => {
      if ([...builtIn.flat(), ...(await namesOn(this.own, chosen))].includes(name))
        throw new InputError(`There is already a preset called "${preset.name}".`);
      await this.own.write(chosen, preset);
    });
    return chosen;
  }

  delete(id: string): Promise<void> {
    return this.own.delete(id);
  }
}
