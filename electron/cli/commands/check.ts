import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { buffer as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import { InputError, messageOf, quoted } from '#common/base/errors';
import { withoutComments } from '#common/compiling/programs/source-text';
import { checkSize, writeJson } from '#common/files/json';
import {
  DEFAULT_CHECK_OPTIONS,
  programFileSchema,
  programSchema,
  type DataFile,
  type CheckJob,
  type Program,
} from '#common/model/program';
import { isFaulty } from '#common/model/run';
import { checkWritable, failedTo, readBytes, writeWhole } from '../../host/disk/files';
import { readProgram } from '../../host/disk/program-reading';
import { BAD_INPUT } from '../exit-status';
import { annotationsFrom, optionsFrom, repeatable } from '../arguments/request-flags';
import { output } from '../printing/output';
import { printProgram } from '../printing/print-program';
import { progressBar, tell } from '../printing/terminal';
import { addServerOptions, type ServerFlags } from '../arguments/server-flags';
import { NO_ZOOMING, withLabOn } from '../with-lab';
import { isOfProgram, readAnySnapshot } from '#common/files/program-snapshot';
import { SNAPSHOT_EXTENSION } from '#common/files/snapshot';

interface CheckFlags extends ServerFlags {
  I?: string[];
  D?: string[];
  input?: string;
  device: string;
  budget?: string;
  allow?: string[];
  sandbox?: boolean;
  saveFiles?: string;
  trustProgram?: boolean;
  timeline?: boolean;
  out?: string;
  title?: string;
  notes?: string;
  history: boolean;
  json?: boolean;
}

const READS_INPUT =
  /\b(?:w?cin|scanf(?:_s)?|getchar|gets|stdin|STDIN_FILENO)\b|\bread\s*\(\s*0\b|\/dev\/stdin/;
/** A program that only waits for a key before its window closes has nothing to be typed for it. */
const READS_VALUES = /\bcin\s*>>|\b(?:scanf|getline|stdin)/;

/** Our own input is waited for only if the program has a use for it, since it may never end. */
async function inputFor(
  { files }: Program,
  file: string | undefined,
): Promise<Uint8Array | undefined> {
  if (file !== undefined) return readBytes(file);
  const { isTTY } = process.stdin;
  if (!files.some(({ text }) => (isTTY ? READS_VALUES : READS_INPUT).test(withoutComments(text))))
    return undefined;
  if (isTTY) tell('The program reads input. Type all of it, and then Ctrl-D.');
  const bytes = await readAll(process.stdin);
  checkSize('standard input', bytes.length);
  return bytes;
}

/** commander joins what follows "--" to the files. */
function splitAtDashes(words: string[]): [files: string[], args: string[]] {
  const dashes = process.argv.indexOf('--');
  const count = words.length - (dashes < 0 ? 0 : process.argv.length - dashes - 1);
  return [words.slice(0, count), words.slice(count)];
}

/** A snapshot's program is checked as it was, but for arguments that are given anew. */
async function programOf(
  named: string[],
  args: string[],
  flags: CheckFlags,
): Promise<Pick<CheckJob, 'program' | 'data'>> {
  const [file, ...others] = named;
  if (!file?.endsWith(`.${SNAPSHOT_EXTENSION}`) || others.length > 0)
    return readProgram({ named, includeFolders: flags.I, defines: flags.D, args });
  const snapshot = readAnySnapshot(file, await readBytes(file));
  if (!isOfProgram(snapshot))
    throw new InputError(`${file} is the snapshot of an experiment, and holds no program.`);
  if (!flags.trustProgram)
    throw new InputError(
      'This snapshot carries a program, which would run with your rights. Read it ("warpscope export --format html"), and then add --trust-program.',
    );
  return { program: { ...snapshot.request.program, ...(args.length > 0 && { args }) } };
}

async function saveFiles(folder: string, files: DataFile[]): Promise<void> {
  for (const { name, base64 } of files) {
    // The engine may be on another machine, so its word is not taken that a name stays inside.
    const file = path.join(folder, programFileSchema.shape.name.parse(name));
    await mkdir(path.dirname(file), { recursive: true }).catch(failedTo('write', file));
    await writeWhole(file, Buffer.from(base64, 'base64'));
  }
}

async function check(words: string[], flags: CheckFlags): Promise<void> {
  const [named, args] = splitAtDashes(words);
  const badDefine = flags.D?.find((each) => !programSchema.shape.defines.safeParse([each]).success);
  if (badDefine !== undefined)
    throw new InputError(`-D: ${quoted(badDefine)} should be NAME or NAME=value.`);
  const { program, data } = await programOf(named, args, flags);
  const { device, budgetSeconds, allow } = optionsFrom({
    ...flags,
    budget: flags.budget ?? DEFAULT_CHECK_OPTIONS.budgetSeconds,
  });
  const annotations = annotationsFrom({ title: flags.title, notes: flags.notes });
  if (flags.out) await checkWritable(flags.out);
  const input = await inputFor(program, flags.input);
  const job = {
    program,
    data,
    inputBase64: input && Buffer.from(input).toString('base64'),
    options: { device, budgetSeconds, allow, sandbox: flags.sandbox, trustProgram: true },
  };

  await withLabOn(flags)(async (lab, signal) => {
    const { snapshot, warning, files } = await lab
      .check(
        { ...job, annotations, keep: flags.history },
        { signal, emit: ({ label }) => progressBar.say(label) },
      )
      .finally(() => progressBar.clear());
    const unsaved =
      (flags.out && (await writeWhole(flags.out, writeJson(snapshot)).catch(messageOf))) ||
      (flags.saveFiles && (await saveFiles(flags.saveFiles, files).catch(messageOf)));
    if (flags.json) output(writeJson(snapshot));
    else printProgram(snapshot, flags.timeline);
    const [run] = snapshot.runs;
    if (flags.sandbox && run.program.confinement === 'process')
      tell('There is no sandbox here, so it ran without one. On Linux, install bubblewrap.');
    if (files.length > 0 && !flags.saveFiles && !flags.json)
      tell('To keep the files that it writes, add --save-files <folder>.');
    if (warning) tell(warning);
    if (unsaved) tell(unsaved);
    return isFaulty(run) ? 1 : run.status !== 'ok' || unsaved ? BAD_INPUT : 0;
  }, NO_ZOOMING);
}

export function addCheck(program: Command): void {
  addServerOptions(program.command('check'))
    .description('build a whole CUDA program, run it without a GPU, and name its mistakes')
    .usage("[options] <file...> [-- the program's arguments]")
    .argument(
      '<file...>',
      'its .cu and .cpp files or their folder, and any data files; or a snapshot',
    )
    .option('-I <folder>', 'Look for headers here too; repeatable', repeatable)
    .option('-D <name[=value]>', 'Define a macro; repeatable', repeatable)
    .option('--input <file>', "The program's standard input, in place of ours")
    .option(
      '--device <auto|cpu|gpu|gpu:N>',
      'With a GPU and nvcc it is also run for real, unless this is cpu',
      DEFAULT_CHECK_OPTIONS.device,
    )
    .option(
      '--budget <seconds>',
      `Stop it after this long (default: ${DEFAULT_CHECK_OPTIONS.budgetSeconds})`,
    )
    .option(
      '--allow <code,code>',
      'Count these hazards, such as data-race, as warnings',
      repeatable,
    )
    .option('--sandbox', 'Keep it from your files and the network, with bubblewrap')
    .option('--trust-program', 'Run the program that a snapshot carries')
    .option('--save-files <folder>', 'Keep the files that it writes')
    .option('--timeline', 'Also list its allocations, copies and waits')
    .option('--out <snapshot>', 'Save the snapshot')
    .option('--title <text>', 'A title for the snapshot')
    .option('--notes <text>', 'Notes for the snapshot')
    .option('--no-history', 'Do not keep it in the history')
    .option('--json', 'Print the snapshot')
    .addHelpText(
      'after',
      `
The program's host code runs with your rights, as it would if you built it yourself.

Examples:
  warpscope check lab1.cu
  warpscope check main.cpp kernels.cu -I include -D TILE=16 -- input.txt 100

Exit status: 130 if interrupted; 1 if it is wrong or failed; 2 for bad input, a program that could
not be checked to its end, or a result that could not be written; otherwise 0.`,
    )
    .action(check);
}
