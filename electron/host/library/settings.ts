import { readBySchema, readJson } from '#common/files/json';
import { settingsSchema, type Settings } from '#common/files/settings';
import { serialQueue } from '#common/queue';
import { Shelf } from './shelf';

const ID = 'settings';

export class SettingsFile {
  private readonly shelf: Shelf<Settings>;
  private readonly inTurn = serialQueue();

  constructor(home: string) {
    // Settings that a newer Warpscope added are kept as they are.
    const read = (json: unknown) => readBySchema(settingsSchema.loose(), json);
    this.shelf = new Shelf(home, '.json', (name, bytes) => readJson(name, bytes, read));
  }

  load(): Promise<Settings> {
    return this.inTurn(() => this.read());
  }

  save(changes: Settings): Promise<void> {
    return this.inTurn(async () => this.shelf.write(ID, { ...(await this.read()), ...changes }));
  }

  private async read(): Promise<Settings> {
    return (await this.shelf.tryRead(ID, [])) ?? {};
  }
}
