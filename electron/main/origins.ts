/** The paths that the user has opened. They are all that the page may have read again. */
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { InputError } from '#common/base/errors';
import { readBySchema } from '#common/base/schema';
import { readJson } from '#common/files/json';
import type { Origin } from '#common/files/origin';
import { ItemFolder } from '../host/library/item-folder';

export class Origins {
  private readonly items: ItemFolder<string[]>;

  constructor(folder: string) {
    this.items = new ItemFolder(folder, '.json', (name, bytes) =>
      readJson(name, bytes, (json) => readBySchema(z.array(z.string()).min(1), json)),
    );
  }

  /** Undefined if the library cannot take it. The files open all the same. */
  async add(paths: string[]): Promise<Origin | undefined> {
    const id = createHash('sha256').update(paths.join('\0')).digest('hex').slice(0, 16);
    return this.items.write(id, paths).then(
      () => ({ id, path: paths[0] ?? '' }),
      () => undefined,
    );
  }

  async pathsOf(id: string): Promise<string[]> {
    const paths = await this.items.peek(id);
    if (paths) return paths;
    throw new InputError('Warpscope no longer knows where this came from. Open it again.');
  }
}
