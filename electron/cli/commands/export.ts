import { createHash } from 'node:crypto';
import path from 'node:path';
import { Option, type Command } from 'commander';
import type { Subject } from '#common/views/charts/figure';
import { unique } from '#common/base/collections';
import { InputError } from '#common/base/errors';
import { commandLine } from '#common/views/exports/command-line';
import { cellsCsv, curveCsv, readRegion, runsCsv } from '#common/views/exports/csv';
import { notebookFor, taskForProgram, taskForRequest } from '#common/views/exports/notebook';
import { programFor, usualProgramRun } from '#common/views/exports/program';
import { writeJson } from '#common/files/json';
import { list } from '#common/base/format';
import { integer, readName } from '#common/base/params/param';
import { LAYER_LABELS, layersOf, type Layer } from '#common/views/pictures/layers';
import { picturedRun, runToShow, wholeMatrix } from '#common/views/pictures/run-to-show';
import { unpackTile } from '#common/model/tile';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { defaultBaseline } from '#common/views/tables/table';
import { withoutControls } from '#common/base/text';
import { explainedRunOf } from '#common/views/code/line-notes';
import { chooseWarp, sitesOf } from '#common/views/code/warp-choice';
import { writeWhole } from '../../host/disk/files';
import { UNWATCHED, type Lab } from '../../host/lab';
import { namingOption } from '../arguments/request-flags';
import { output } from '../printing/output';
import { withLab } from '../with-lab';
import { findSnapshot } from './history';
import { isOfProgram, type AnySnapshot } from '#common/files/program-snapshot';
import { exportedProgram } from '../program-snapshots';

interface ExportFlags {
  format?: string;
  out?: string;
  chart?: string;
  layer?: Layer;
  data: 'runs' | 'curve' | 'cells';
  region?: string;
  variant?: string;
  baseline?: string;
  line?: number;
  warp?: number;
  turn?: number;
}

type Exporter = (
  subject: Subject,
  flags: ExportFlags & { file: string },
  lab: Lab,
) => string | Promise<string | Uint8Array>;

/** The run whose output is drawn or listed. Another variant's would be no answer to `--variant`. */
function runWithMatrix({ snapshot, focus }: Subject, { variant }: ExportFlags) {
  const run = picturedRun(snapshot, focus);
  const whole = run && wholeMatrix(run);
  if (!run?.picture || !whole) throw new InputError('This snapshot has no matrix.');
  if (variant && run.variant !== variant)
    throw new InputError(`This snapshot has no matrix from ${variant}.`);
  return { run, whole, tile: unpackTile(run.picture) };
}

const csv: Exporter = (subject, flags) => {
  const { data, region } = flags;
  if (data !== 'cells' && !region) return (data === 'curve' ? curveCsv : runsCsv)(subject.snapshot);
  const { tile, whole } = runWithMatrix(subject, flags);
  return cellsCsv(tile, region ? namingOption('--region', () => readRegion(region, whole)) : whole);
};

/** Another warp than the one that was asked for would be no answer. Turns count from 1, as they are shown. */
function askedWarp(subject: Subject, { line, warp, turn }: ExportFlags): Subject['kernelChoice'] {
  if ((line ?? warp ?? turn) === undefined) return undefined;
  const run = explainedRunOf(subject);
  const chosen = run && chooseWarp(run, { line, warp, turn: turn && turn - 1 });
  if (!run || !chosen) throw new InputError('This snapshot has no replay of a kernel.');
  const demand = (name: string, asked: number | undefined, kept: number[]) => {
    if (asked !== undefined && !kept.includes(asked))
      throw new InputError(
        `--${name}: the replay kept no warp to draw for ${name} ${asked}. Choose ${list(kept.map(String), 'or')}.`,
      );
  };
  demand('line', line, unique(sitesOf(run).map((site) => site.line)));
  demand('warp', warp, chosen.warps);
  demand(
    'turn',
    turn,
    chosen.turns.map((each) => each + 1),
  );
  return chosen.choice;
}

// The chart library takes a while to load, so only these commands load it.
async function svg(subject: Subject, flags: ExportFlags): Promise<string> {
  const { chart = subject.kernelChoice && 'warp', layer, variant } = flags;
  const { picturesOf, svgOf } = await import('#common/views/exports/pictures');
  const pictures = picturesOf(subject, layer);
  if (pictures.length === 0)
    throw new InputError('This snapshot has no chart: none of its runs has a result.');
  const ids = unique(pictures.map(({ id }) => id));
  const wanted = chart && readName(chart, ids, 'a chart of this snapshot');
  const picture = pictures
    .filter(({ id }) => !wanted || id === wanted)
    .find((each) => !variant || (each.variant ?? variant) === variant);
  if (!picture) throw new InputError(`This snapshot has no ${wanted ?? 'chart'} of ${variant}.`);
  if (layer && picture.id === 'heatmap') {
    const { run, tile } = runWithMatrix(subject, flags);
    readName(layer, layersOf(tile), `a layer of the heatmap of ${run.variant}`);
  }
  return svgOf(picture, subject.snapshot).text;
}

const cu: Exporter = async ({ snapshot, focus }, { variant }, lab) => {
  const sources = {
    variants: (await lab.describe(undefined, UNWATCHED)).variants,
    files: await lab.sources(undefined, UNWATCHED),
  };
  const run = (variant ? undefined : usualProgramRun(snapshot.runs, sources)) ?? focus;
  if (!run) throw new InputError('This snapshot has no runs.');
  return programFor(snapshot, run, sources);
};

function forShell(word: string): string {
  if (/^[\w./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A kernel is saved first, under a name that comes from its text and so replaces no other. */
const command: Exporter = ({ snapshot: { request } }, { file }) => {
  if (!request.kernel) return `${commandLine(request)}\n`;
  const digest = createHash('sha256').update(request.kernel.source).digest('hex');
  const name = `kernel-${digest.slice(0, 8)}.cu`;
  const save = `warpscope export ${forShell(file)} --format kernel --out ${name}`;
  return `${save} && ${commandLine(request, DEFAULT_OPTIONS, name)}\n`;
};

async function notebookOf({ request }: AnySnapshot, lab: Lab): Promise<string> {
  const task =
    'program' in request
      ? taskForProgram(request.program)
      : taskForRequest({ request, options: DEFAULT_OPTIONS });
  return notebookFor(task, await lab.notebookEngine(undefined, UNWATCHED));
}

const EXPORTERS: Record<string, Exporter> = {
  csv,
  svg,
  png: async (subject, flags) => (await import('../png')).pngOf(await svg(subject, flags)),
  html: async (subject, { layer }) =>
    (await import('#common/views/exports/report')).reportOf(subject, layer),
  cu,
  kernel({ snapshot: { request } }) {
    if (!request.kernel) throw new InputError('This snapshot carries no kernel of its own.');
    return request.kernel.source;
  },
  command,
  warpscope: ({ snapshot }) => writeJson(snapshot),
};
const FORMATS = [...Object.keys(EXPORTERS), 'ipynb'];

async function deliver(data: string | Uint8Array, { out }: ExportFlags): Promise<void> {
  if (out) await writeWhole(out, data);
  else output(typeof data === 'string' ? withoutControls(data) : data);
}

const exportSnapshot = (file: string, flags: ExportFlags) =>
  withLab(async (lab) => {
    const wanted = flags.format ?? path.extname(flags.out ?? '').slice(1);
    const format = readName(wanted, FORMATS, 'a --format');
    if (format === 'png' && !flags.out && process.stdout.isTTY)
      throw new InputError('A PNG needs --out.');

    const snapshot = await findSnapshot(lab, file);
    if (format === 'ipynb') return deliver(await notebookOf(snapshot, lab), flags);
    if (isOfProgram(snapshot))
      return deliver(await exportedProgram(snapshot, format, flags.chart), flags);
    const named = (variant: string) =>
      readName(
        variant,
        unique(snapshot.runs.map((run) => run.variant)),
        'a variant in this snapshot',
      );
    const variant = flags.variant && named(flags.variant);
    const subject = {
      snapshot,
      baseline: flags.baseline ? named(flags.baseline) : defaultBaseline(snapshot),
      focus: runToShow(
        snapshot,
        snapshot.runs.find((run) => run.variant === variant),
        false,
      ),
    };
    const kernelChoice = askedWarp(subject, flags);
    const data = await (EXPORTERS[format] as Exporter)(
      { ...subject, kernelChoice },
      { ...flags, variant, file },
      lab,
    );
    await deliver(data, flags);
  });

const wholeNumber = (flag: string, least: number) => (text: string) =>
  namingOption(flag, () =>
    integer({ label: flag, help: '', scope: 'data' }, least, least, 2 ** 31).read(text),
  );

export function addExport(program: Command): void {
  program
    .command('export <snapshot>')
    .description(
      'turn a snapshot into a table, a chart, a report, a CUDA program or a Colab notebook',
    )
    .option(`--format <${FORMATS.join('|')}>`, "By default, the output file's extension")
    .option('--out <file>', 'Where to write; by default, stdout')
    .option(
      '--chart <name>',
      "For svg and png, such as speedup, source or warp; by default, the experiment's main one",
    )
    .addOption(new Option('--layer <name>', 'For a heatmap').choices(Object.keys(LAYER_LABELS)))
    .option('--line <number>', 'For a warp: the line of your kernel', wholeNumber('--line', 1))
    .option('--warp <number>', 'For a warp: which of the first block', wholeNumber('--warp', 0))
    .option('--turn <number>', 'For a warp: the turn of its loop', wholeNumber('--turn', 1))
    .addOption(
      new Option('--data <what>', 'For csv').choices(['runs', 'curve', 'cells']).default('runs'),
    )
    .option('--region <row,col,rows,cols>', 'For csv: only these cells')
    .option('--variant <name>', 'The run to use, where only one fits')
    .option('--baseline <variant>', 'What speedups are over')
    .action(exportSnapshot);
}
