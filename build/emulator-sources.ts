import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './tools';

/** The files of a folder in native/emulator, or of some folders inside it, by their paths there. */
export function emulatorSources(part: string, inside = ['.']): Record<string, string> {
  const folder = path.join(root, 'native', 'emulator', part);
  return Object.fromEntries(
    inside
      .flatMap((each) =>
        readdirSync(path.join(folder, each), { recursive: true, encoding: 'utf8' }).map((name) =>
          path.join(each, name),
        ),
      )
      .filter((name) => path.extname(name))
      .map((name) => [
        name.replaceAll(path.sep, '/'),
        readFileSync(path.join(folder, name), 'utf8'),
      ]),
  );
}
