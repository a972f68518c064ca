import type { Command } from 'commander';
import { unique } from '#common/base/collections';
import { isError } from '#common/judging/allowing';
import type { RunEvent } from '#common/protocol/engine';
import { messageOf, InputError } from '#common/base/errors';
import { builtInNames } from '#common/model/problems/catalogue';
import { writeJson } from '#common/files/json';
import { makePreset, presetFrom, type Preset } from '#common/files/preset';
import { DEFAULT_OPTIONS, type Request } from '#common/model/request-schema';
import { checkWritable, readKernelFile, writeWhole } from '../../host/disk/files';
import { UNWATCHED } from '../../host/lab';
import { BAD_INPUT, exitStatusOf } from '../exit-status';
import {
  annotationsFrom,
  blamingFlag,
  namingOption,
  optionsFrom,
  paramOptions,
  repeatable,
  requestFrom,
  type Flags,
} from '../arguments/request-flags';
import { output } from '../printing/output';
import { printSnapshot } from '../printing/print-snapshot';
import { addServerOptions, type ServerFlags } from '../arguments/server-flags';
import { progressBar, tell } from '../printing/terminal';
import { NO_ZOOMING, withLabOn } from '../with-lab';
import { findPreset } from './presets';
import { carriesCode } from '#common/model/variants';
import { problemArgument } from '../arguments/problem-argument';

const MOST_EARLY = 5;

interface RunFlags extends Flags, ServerFlags {
  preset?: string;
  kernel?: string;
  trustKernel?: boolean;
  out?: string;
  title?: string;
  notes?: string;
  savePreset?: string;
  device?: string;
  budget?: string;
  allow?: string[];
  json?: boolean;
  history: boolean;
}

/** What was written about the preset that it started from stays, unless a flag replaces it. */
const presetToSave = (name: string, request: Request, flags: RunFlags, start?: Preset): Preset =>
  namingOption('--save-preset', () =>
    presetFrom({
      ...makePreset(name, flags.notes ?? start?.description ?? '', request),
      title: flags.title ?? start?.title,
      view: start?.view,
    }),
  );

const readKernelOption = (file: string): Promise<string> =>
  readKernelFile(file).catch((error: unknown) => {
    throw new InputError(`--kernel: ${messageOf(error)}`);
  });

/** What this computer's replay found is worth having while Slurm's queue is still to be waited out. */
function showProgress(event: RunEvent): void {
  if (event.type === 'progress') progressBar.show(event.share, event.label);
  if (event.type !== 'planned' || !event.provisional) return;
  const mistakes = event.runs.flatMap(({ findings }) => findings.filter(isError));
  progressBar.clear();
  for (const message of unique(mistakes.map((mistake) => mistake.message)).slice(0, MOST_EARLY))
    tell(`Found on this computer: ${message}`);
}

const run = (experiment: string | undefined, flags: RunFlags) =>
  withLabOn(flags)(async (lab, signal) => {
    const preset = flags.preset === undefined ? undefined : await findPreset(lab, flags.preset);
    const source = flags.kernel === undefined ? undefined : await readKernelOption(flags.kernel);
    const named = experiment === undefined ? undefined : await problemArgument(experiment);
    const { kernel, problem } = preset?.request ?? {};
    if (((kernel && source === undefined) || (problem && !named)) && !flags.trustKernel) {
      throw new InputError(
        'This preset carries a kernel of its own, which would be compiled and run. Read it in the file, and then add --trust-kernel.',
      );
    }
    const request = requestFrom(named, flags, preset?.request, source);
    const job = {
      request,
      options: { ...optionsFrom(flags), trustKernel: carriesCode(request) },
    };
    const annotations = annotationsFrom({ title: flags.title, notes: flags.notes });
    // Better to hear of a mistyped folder now than after a long run.
    if (flags.out) await checkWritable(flags.out);
    if (flags.savePreset !== undefined)
      await lab.savePreset(
        { preset: presetToSave(flags.savePreset, request, flags, preset) },
        UNWATCHED,
      );

    const { snapshot, warning } = await lab
      .run({ ...job, annotations, keep: flags.history }, { signal, emit: showProgress })
      .catch((error: unknown) => blamingFlag(error))
      .finally(() => progressBar.clear());

    // The file comes first, so that nothing that befalls the terminal can cost it.
    const unsaved =
      flags.out && (await writeWhole(flags.out, writeJson(snapshot)).catch(messageOf));
    if (flags.json) output(writeJson(snapshot));
    else printSnapshot(snapshot);
    if (warning) tell(warning);
    if (unsaved) tell(unsaved);
    return exitStatusOf(snapshot) || (unsaved ? BAD_INPUT : 0);
  }, NO_ZOOMING);

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run an experiment: verify each variant, then time it')
    .argument('[experiment]', `${builtInNames.join(', ')}, or the folder of a problem`)
    .option('--preset <name|file>', 'Start from a preset; other options override it');
  for (const option of paramOptions()) command.addOption(option);
  command
    .option('--variant <a,b>', 'Only these variants; by default, all that apply', repeatable)
    .option(
      '--sweep <name=a,b,c>',
      'Run at each value of a parameter, size, blockX, blockY or a constant of your kernel; repeatable',
      repeatable,
    )
    .option(
      '--kernel <file.cu>',
      'Run your own kernel as the variant custom; "warpscope template" gives a start',
    )
    .option('--shared <bytes>', 'Dynamic shared memory for each block of that kernel')
    .option(
      '--allow <code,code>',
      'Time that kernel despite these hazards, such as data-race',
      repeatable,
    )
    .option('--trust-kernel', 'Compile and run the kernel that a preset carries')
    .option(
      '--device <auto|cpu|gpu|gpu:N>',
      'cpu replays the kernels; gpu never falls back',
      DEFAULT_OPTIONS.device,
    )
    .option(
      '--budget <seconds>',
      `Skip a baseline that takes longer than this for one pass (default: ${DEFAULT_OPTIONS.budgetSeconds})`,
    )
    .option('--out <snapshot>', 'Save the snapshot')
    .option('--title <text>', 'A title for the snapshot')
    .option('--notes <text>', 'Notes for the snapshot')
    .option('--save-preset <name>', 'Also save the request as a preset, with the title and notes')
    .option('--no-history', 'Do not keep the run in the history')
    .option('--json', 'Print the snapshot')
    .addHelpText(
      'after',
      `
Numbers may be written 1e9, 1,000,000, 2^20 or 10M.

Examples:
  warpscope run pi --samples 1e9 --seed 7
  warpscope run matmul --size 1000 --variant naive --block 32x32 --grid 31x31
  warpscope run fill --size 4096 --sweep blockX=8,32,128 --sweep blockY=1,4,16
  warpscope run ./saxpy --set n=4097 --kernel my.cu
  warpscope run --preset textbook-add-unified --out add.warpscope

Exit status: 130 if interrupted; 1 if a run is wrong or failed, or the server is lost; 2 for bad
input, a refusal outside a sweep, no run that is ok, a --kernel that did not run, or a result that
could not be written; otherwise 0.`,
    )
    .action(run);
  addServerOptions(command);
}
