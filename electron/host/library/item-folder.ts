/**
 * A folder with one JSON file for each item. No two items share a file and each is replaced
 * atomically, so neither a crash nor a second process can damage what was saved.
 */
import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '#common/base/errors';
import { NewerVersion } from '#common/files/header';
import { DamagedFile, writeJson } from '#common/files/json';
import { codeOf, failedTo, readBytes, writeWhole } from '../disk/files';
import { withLock } from './lock';

export const uniqueSuffix = (): string => randomBytes(4).toString('hex');

export class ItemFolder<Item> {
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

  /** Undefined if it cannot be read. The file stays as it is, for a listing to report. */
  async peek(id: string): Promise<Item | undefined> {
    return this.read(id).catch((error: unknown) => {
      if (error instanceof InputError) return undefined;
      throw error;
    });
  }

  /** Undefined if it cannot be read, and then `problems` says why. The caller must show them. */
  async tryRead(id: string, problems: string[]): Promise<Item | undefined> {
    try {
      return await this.read(id);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (codeOf(error) !== 'ENOENT')
        problems.push(`${error.message} ${await this.dealWith(id, error)}`);
      return undefined;
    }
  }

  async write(id: string, item: Item): Promise<void> {
    await this.makeFolder();
    await writeWhole(this.fileOf(id), writeJson(item));
  }

  /** Whatever reads first and then writes does so in here, one process at a time. */
  async locked<Result>(job: () => Promise<Result>): Promise<Result> {
    await this.makeFolder();
    return withLock(this.folder, job);
  }

  async delete(id: string): Promise<void> {
    await rm(this.fileOf(id), { force: true }).catch(failedTo('delete', this.fileOf(id)));
  }

  private async makeFolder(): Promise<void> {
    await mkdir(this.folder, { recursive: true }).catch(failedTo('create', this.folder));
  }

  /**
   * Says what became of a file that cannot be read. Only what is not JSON is moved, since any other
   * fault may be a newer Warpscope's way of writing.
   */
  private async dealWith(id: string, error: InputError): Promise<string> {
    const aside = path.join(this.folder, 'damaged');
    if (error instanceof DamagedFile && (await this.move(id, aside)))
      return `It has been moved to ${aside}.`;
    const mayBeNewer = error.path.length > 0 && !(error instanceof NewerVersion);
    return `It has been left in ${this.folder}${mayBeNewer ? ', in case it is from a newer Warpscope' : ''}.`;
  }

  private async move(id: string, folder: string): Promise<boolean> {
    try {
      await mkdir(folder, { recursive: true });
      await rename(this.fileOf(id), path.join(folder, `${id}-${uniqueSuffix()}${this.extension}`));
      return true;
    } catch {
      return false;
    }
  }
}
