/**
 * A folder with one JSON file for each item. No two items share a file and each is replaced
 * atomically, so neither a crash nor a second process can damage what was saved.
 */
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '#common/errors';
import { NewerVersion } from '#common/files/header';
import { writeJson } from '#common/files/json';
import { codeOf, failedTo, FileError, readBytes, writeWhole } from '../files';

export const uniqueSuffix = (): string => randomBytes(4).toString('hex');

export class Shelf<Item> {
  constructor(
    readonly folder: string,
    private readonly extension: string,
    private readonly parse: (name: string, bytes: Uint8Array) => Item,
  ) {}

  fileOf(id: string): string {
    return path.join(this.folder, id + this.extension);
  }

  async ids(): Promise<string[]> {
    const names = await readdir(this.folder).catch((error: unknown) =>
      ['ENOENT', 'ENOTDIR'].includes(codeOf(error)) ? [] : failedTo('read', this.folder)(error),
    );
    return names
      .filter((name) => name.endsWith(this.extension) && !name.startsWith('.'))
      .map((name) => name.slice(0, -this.extension.length))
      .sort();
  }

  async read(id: string): Promise<Item> {
    return this.parse(id + this.extension, await readBytes(this.fileOf(id)));
  }

  /** Undefined if it cannot be read, and then `problems` says why. A damaged file is set aside. */
  async tryRead(id: string, problems: string[]): Promise<Item | undefined> {
    try {
      return await this.read(id);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (codeOf(error) === 'ENOENT') return undefined;
      const damaged = !(error instanceof FileError || error instanceof NewerVersion);
      problems.push(error.message + (damaged ? await this.setAside(id) : ''));
      return undefined;
    }
  }

  async write(id: string, item: Item): Promise<void> {
    await mkdir(this.folder, { recursive: true }).catch(failedTo('create', this.folder));
    await writeWhole(this.fileOf(id), writeJson(item));
  }

  async delete(id: string): Promise<void> {
    await rm(this.fileOf(id), { force: true }).catch(failedTo('delete', this.fileOf(id)));
  }

  private async setAside(id: string): Promise<string> {
    const folder = path.join(this.folder, 'damaged');
    try {
      await mkdir(folder, { recursive: true });
      await rename(this.fileOf(id), path.join(folder, `${id}-${uniqueSuffix()}${this.extension}`));
      return ` It has been moved to ${folder}.`;
    } catch {
      return '';
    }
  }
}
