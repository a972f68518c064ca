/** `problem new`, `test` and `pack`. */
import { mkdir, readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import { InputError } from '#common/base/errors';
import { list, plural } from '#common/base/format';
import { oneLine } from '#common/base/text';
import { newProblemFiles } from '#common/files/problems/new-problem';
import {
  problemChecks,
  problemTestRequests,
  type ProblemCheck,
  type TriedCase,
} from '#common/judging/problem-test';
import { whyNoClang } from '#common/planning/availability';
import { explain } from '#common/model/unavailability';
import { checkWritable, failedTo, writeWhole } from '../../host/disk/files';
import { UNWATCHED } from '../../host/lab';
import { readProblemFolder } from '../../host/disk/problem-folder';
import { optionsFrom } from '../arguments/request-flags';
import { printFindings } from '../printing/print-snapshot';
import { colours, print, progressBar } from '../printing/terminal';
import { withLab } from '../with-lab';
import type { Params } from '#common/base/params/param';
import { writeJson } from '#common/files/json';
import { packProblem, type PackChoices } from '#common/files/problems/problem-pack';
import { SNAPSHOT_EXTENSION } from '#common/files/snapshot';
import { REFERENCE } from '#common/model/problems/from-definition';
import { testLesson } from '#common/grading/try-lesson';
import { unique } from '#common/base/collections';

const MARKS: Record<ProblemCheck['verdict'], string> = {
  ok: colours.green('✓'),
  fault: colours.red('✗'),
  note: colours.yellow('!'),
};

async function create(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch(failedTo('make', folder));
  const files = newProblemFiles(path.basename(path.resolve(folder)));
  const entries = unique(Object.keys(files).map((name) => name.replace(/\/.*/, '')));
  const taken = (await readdir(folder)).filter((name) => entries.includes(name.toLowerCase()));
  if (taken.length > 0)
    throw new InputError(`${folder} already has ${list(taken)}. Choose a new folder.`);
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    await mkdir(path.dirname(file), { recursive: true }).catch(failedTo('make', folder));
    await writeWhole(file, text);
  }
  print(
    `Wrote ${list(entries)} to ${oneLine(folder)}.\nThey make a small problem that works. Change it into yours, and check it with "warpscope problem test".`,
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

    const checks = problemChecks(on, tried);
    for (const lesson of problem.lessons ?? []) {
      progressBar.show(1, lesson.name);
      checks.push(await testLesson({ lab, on, lesson, signal }).finally(() => progressBar.clear()));
    }

    print(
      colours.bold(`${oneLine(problem.title ?? problem.name)}, ${plural(tried.length, 'case')}`),
    );
    for (const { verdict, text, shownBy } of checks) {
      print(`${MARKS[verdict]} ${oneLine(text)}`);
      if (shownBy) printFindings({ request: shownBy.request, runs: [shownBy.run] });
    }
    return Number(checks.some(({ verdict }) => verdict === 'fault'));
  });

const pack = (
  folder: string,
  flags: Omit<PackChoices, 'answerAt'> & {
    out: string;
    withoutReference?: boolean;
    budget?: string;
  },
) =>
  withLab(async (lab, signal) => {
    const problem = await readProblemFolder(folder);
    if (problem.expected) throw new InputError(`${folder} is packed already.`);
    await checkWritable(flags.out);
    const options = { ...optionsFrom({ ...flags, device: 'cpu' }), trustKernel: true };
    const answerAt = (params: Params) => {
      const request = { experiment: problem.name, problem, params, variants: [REFERENCE] };
      return lab.answer({ request, options }, { ...UNWATCHED, signal });
    };
    const packed = await packProblem(problem, {
      ...flags,
      answerAt: flags.withoutReference ? answerAt : undefined,
    });
    await writeWhole(flags.out, writeJson(packed));

    const [shown, all] = [packed.cases?.length ?? 0, problem.cases?.length ?? 0];
    const holds = [
      ...Object.keys(packed.files ?? {}),
      plural(shown, 'case'),
      ...(packed.lessons ? [plural(packed.lessons.length, 'lesson')] : []),
      ...(packed.expected ? ['their right outputs'] : []),
    ];
    const leftOut = [
      ...(all > shown ? [plural(all - shown, 'hidden case')] : []),
      ...Object.keys(problem.files ?? {}).filter((name) => !(name in (packed.files ?? {}))),
      ...(packed.lessons?.some(({ solution }) => !solution) ? ["the lessons' solutions"] : []),
    ];
    print(`Wrote ${oneLine(flags.out)}, with ${list(holds)}.`);
    if (leftOut.length > 0) print(`It does not have ${list(leftOut, 'or')}.`);
    if (!packed.expected)
      print('Anyone can read reference.cu in it. --without-reference packs only its outputs.');
    if (!flags.out.toLowerCase().endsWith(`.${SNAPSHOT_EXTENSION}`))
      print(`A double-click opens it only if its name ends in .${SNAPSHOT_EXTENSION}.`);
  });

export function addProblem(program: Command): void {
  const problem = program
    .command('problem')
    .description('write, check and hand out a problem of your own');
  problem
    .command('new <folder>')
    .description('write a small problem that works, to change into yours')
    .action(create);
  problem
    .command('test <folder>')
    .description(
      'check that its reference is sound on every case, that its starter does not pass, and that its lessons work',
    )
    .option('--budget <seconds>', 'The time for one replay')
    .action(test);
  problem
    .command('pack <folder>')
    .description('make one file to hand out, without the hidden cases')
    .requiredOption('--out <file>', `The file, such as homework.${SNAPSHOT_EXTENSION}`)
    .option('--without-reference', 'Pack the right outputs of its cases in place of reference.cu')
    .option(
      '--with-kernels',
      'Also pack the solutions in its folder kernels, and those of its lessons',
    )
    .option('--with-lesson-solutions', 'Also pack the solutions of its lessons')
    .option('--budget <seconds>', 'The time for one replay')
    .action(pack);
}
