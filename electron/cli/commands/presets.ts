import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError, quoted } from '#common/base/errors';
import { writeJson } from '#common/files/json';
import { readPreset, type Preset } from '#common/files/preset';
import type { StoredPreset } from '#common/protocol/lab';
import { readBytes, writeWhole } from '../../host/disk/files';
import { UNWATCHED, type Lab } from '../../host/lab';
import { output, outputArrived } from '../printing/output';
import { tell } from '../printing/terminal';
import { withLab } from '../with-lab';

export async function listPresets(lab: Lab): Promise<StoredPreset[]> {
  const { items, problems } = await lab.listPresets(undefined, UNWATCHED);
  problems.forEach(tell);
  return items;
}

const storedAs = async (lab: Lab, name: string): Promise<StoredPreset | undefined> =>
  (await listPresets(lab)).find(({ preset }) => preset.name.toLowerCase() === name.toLowerCase());

export async function findPreset(lab: Lab, nameOrFile: string): Promise<Preset> {
  const stored = await storedAs(lab, nameOrFile);
  if (stored) return stored.preset;
  if (existsSync(nameOrFile) || /[./\\]/.test(nameOrFile))
    return readPreset(nameOrFile, await readBytes(nameOrFile));
  throw new InputError(
    `There is no preset or file called ${quoted(nameOrFile)}. "warpscope list" shows the presets.`,
  );
}

async function ownPreset(lab: Lab, name: string): Promise<StoredPreset> {
  const stored = await storedAs(lab, name);
  if (stored && !stored.builtIn) return stored;
  throw new InputError(
    stored
      ? `${quoted(name)} is built in. Copy it, and change the copy.`
      : `There is no preset called ${quoted(name)}.`,
  );
}

async function save(lab: Lab, preset: Preset, id?: string): Promise<void> {
  await lab.savePreset({ preset, id }, UNWATCHED);
  tell(`Saved the preset "${preset.name}".`);
}

export function addPresets(program: Command): void {
  const presets = program
    .command('preset')
    .description('import, export, copy, rename or delete a preset');
  presets
    .command('import <file>')
    .description('add a preset file to your library')
    .action((file: string) =>
      withLab(async (lab) => save(lab, readPreset(file, await readBytes(file)))),
    );
  presets
    .command('export <name> <file>')
    .description('write a preset to a file')
    .action((name: string, file: string) =>
      withLab(async (lab) => writeWhole(file, writeJson(await findPreset(lab, name)))),
    );
  presets
    .command('copy <name> <new-name>')
    .description('duplicate a preset')
    .action((from: string, name: string) =>
      withLab(async (lab) =>
        save(lab, { ...(await findPreset(lab, from)), name, title: undefined }),
      ),
    );
  presets
    .command('rename <name> <new-name>')
    .description('rename one of your presets')
    .action((from: string, name: string) =>
      withLab(async (lab) => {
        const { id, preset } = await ownPreset(lab, from);
        await save(lab, { ...preset, name }, id);
      }),
    );
  presets
    .command('delete <name>')
    .description('delete one of your presets, and print it so that it can be imported again')
    .action((name: string) =>
      withLab(async (lab) => {
        const { id, preset } = await ownPreset(lab, name);
        output(writeJson(preset));
        if (!(await outputArrived()))
          throw new InputError(`${quoted(name)} was not deleted, since it could not be printed.`);
        await lab.deletePreset(id, UNWATCHED);
      }),
    );
}
