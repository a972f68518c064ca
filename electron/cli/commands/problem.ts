/** `problem new` and `problem test`. */
import { mkdir, readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import { InputError } from '#common/base/errors';
import { list, plural } from '#common/base/format';
import { oneLine } from '#common/base/text';
import { newProblemFiles } from '#common/files/new-problem';
import {
  problemChecks,
  problemTestRequests,
  type ProblemCheck,
  type TriedCase,
} from '#common/judging/problem-test';
import { whyNoClang } from '#common/planning/availability';
import { explain } from '#common/model/unavailability';
import { failedTo, writeWhole } from '../../host/files';
import { UNWATCHED } from '../../host/lab';
import { readProblemFolder } from '../../host/problem-folder';
import { optionsFrom } from '../flags';
import { printFindings } from '../print-snapshot';
import { colours, print, progressBar } from '../terminal';
import { withLab } from '../with-lab';

const MARKS: Record<ProblemCheck['verdict'], string> = {
  ok: colours.green('✓'),
  fault: colours.red('✗'),
  note: colours.yellow('!'),
};

async function create(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch(failedTo('make', folder));
  const files = newProblemFiles(path.basename(path.resolve(folder)));
  const taken = (await readdir(folder)).filter((name) => name.toLowerCase() in files);
  if (taken.length > 0)
    throw new InputError(`${folder} already has ${list(taken)}. Choose a new folder.`);
  for (const [name, text] of Object.entries(files)) await writeWhole(path.join(folder, name), text);
  print(
    `Wrote ${list(Object.keys(files))} to ${oneLine(folder)}.\nThey make a small problem that works. Change it into yours, and check it with "warpscope problem test".`,
  );
}

const test = (folder: string, flags: { budget?: string }) =>
  withLab(async (lab, signal) => {
    const problem = await readProblemFolder(folder);
    const noClang = whyNoClang(await lab.describe(undefined, UNWATCHED));
    if (noClang) throw new InputError(explain(noClang));
    const on = { experiment: problem.name, problem };
    // Only a replay looks for every hazard, and it is what a class is graded by.
    const options = {
      ...optionsFrom({ ...flags, device: 'cpu' }),
      untimed: true,
      trustKernel: true,
    };
    const requests = problemTestRequests(on);
    const tried: TriedCase[] = [];
    for (const [index, request] of requests.entries()) {
      progressBar.show(index / requests.length, `Case ${index + 1}`);
      const { snapshot } = await lab
        .run({ request, options, keep: false }, { ...UNWATCHED, signal })
        .finally(() => progressBar.clear());
      signal.throwIfAborted();
      tried.push(snapshot);
    }

    print(
      colours.bold(`${oneLine(problem.title ?? problem.name)}, ${plural(tried.length, 'case')}`),
    );
    const checks = problemChecks(on, tried);
    for (const { verdict, text, shownBy } of checks) {
      print(`${MARKS[verdict]} ${text}`);
      if (shownBy) printFindings({ request: shownBy.request, runs: [shownBy.run] });
    }
    return Number(checks.some(({ verdict }) => verdict === 'fault'));
  });

export function addProblem(program: Command): void {
  const problem = program.command('problem').description('write and check a problem of your own');
  problem
    .command('new <folder>')
    .description('write a small problem that works, to change into yours')
    .action(create);
  problem
    .command('test <folder>')
    .description(
      'check that its reference is sound on every case, and that its starter does not pass',
    )
    .option('--budget <seconds>', 'The time for one replay')
    .action(test);
}
