/**
 * Where the user says the CUDA toolkit is. The engine loads libraries from there, so this is kept
 * apart from the settings, which a browser may write.
 */
import { readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { failedTo, writeWhole } from '../disk/files';

const fileIn = (home: string): string => path.join(home, 'toolkit.txt');

export async function saveToolkit(home: string, folder: string): Promise<void> {
  await mkdir(home, { recursive: true }).catch(failedTo('create', home));
  await writeWhole(fileIn(home), `${folder}\n`);
}

export function engineEnvironment(home: string, env = process.env): NodeJS.ProcessEnv {
  try {
    return { WARPSCOPE_TOOLKIT: readFileSync(fileIn(home), 'utf8').trim(), ...env };
  } catch {
    return env;
  }
}
