/** Programs from conda-forge, which are the same on every machine and run from any folder. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import { BuildError, outputOf } from './tools';

/** The folder of an environment with these packages. It is made once, and kept in the user's cache. */
export function condaEnvironment(name: string, packages: string[], ...flags: string[]): string {
  const key = createHash('sha256')
    .update([...packages, ...flags].join())
    .digest('hex')
    .slice(0, 8);
  const folder = path.join(envPaths('warpscope', { suffix: '' }).cache, `${name}-${key}`);
  const stamp = path.join(folder, 'complete');
  if (existsSync(stamp)) return folder;

  const { MAMBA_EXE, CONDA_EXE } = process.env;
  const installer = [MAMBA_EXE, 'micromamba', 'mamba', CONDA_EXE, 'conda'].find(
    (program) => program && outputOf(program, '--version'),
  );
  if (!installer)
    throw new BuildError(`This needs ${name} from conda-forge: install micromamba or conda.`);
  console.error(`Installing ${name} from conda-forge…`);
  rmSync(folder, { recursive: true, force: true });
  const source = ['--override-channels', '--channel', 'conda-forge'];
  const { status } = spawnSync(
    installer,
    ['create', '--yes', '--quiet', '--prefix', folder, ...source, ...flags, ...packages],
    { stdio: ['ignore', 2, 2] },
  );
  if (status !== 0) throw new BuildError(`${installer} could not install ${packages.join(', ')}.`);
  writeFileSync(stamp, '');
  return folder;
}
