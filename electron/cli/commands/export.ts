import path from 'node:path';
import { Option, type Command } from 'commander';
import type { Subject } from '#common/charts/figure';
import { unique } from '#common/collections';
import { InputError } from '#common/errors';
import { commandLine } from '#common/exports/command-line';
import { cellsCsv, curveCsv, readRegion, runsCsv } from '#common/exports/csv';
import { hasProgram, programFor } from '#common/exports/program';
import { writeJson } from '#common/files/json';
import { readName } from '#common/params/param';
import { LAYER_LABELS, type Layer } from '#common/pictures/layers';
import { picturedRun, wholeMatrix } from '#common/pictures/subject';
import { unpackTile } from '#common/pictures/tile';
import { defaultBaseline } from '#common/table';
import { writeWhole } from '../../host/files';
import { UNWATCHED, type Lab } from '../../host/lab';
import { withLab } from '../with-lab';
import { findSnapshot } from './history';

interface ExportFlags {
  format?: string;
  out?: string;
  chart?: string;
  layer?: Layer;
  data: 'runs' | 'curve' | 'cells';
  region?: string;
  variant?: string;
  baseline?: string;
}

type Exporter = (
  subject: Subject,
  flags: ExportFlags,
  lab: Lab,
) => string | Promise<string | Uint8Array>;

const csv: Exporter = ({ snapshot, focus }, { data, region }) => {
  if (data !== 'cells' && !region) return (data === 'curve' ? curveCsv : runsCsv)(snapshot);
  const run = picturedRun(snapshot, focus);
  const whole = run && wholeMatrix(run);
  if (!run?.picture || !whole) throw new InputError('This snapshot has no matrix.');
  return cellsCsv(unpackTile(run.picture), region ? readRegion(region, whole) : whole);
};

// The chart library takes a while to load, so only these commands load it.
async function svg(subject: Subject, { chart, layer }: ExportFlags): Promise<string> {
  const { picturesOf, svgOf } = await import('#common/exports/pictures');
  const pictures = picturesOf(subject, layer);
  const ids = pictures.map(({ id }) => id);
  const picture =
    pictures[
      chart && ids.length > 0 ? ids.indexOf(readName(chart, ids, 'a chart of this snapshot')) : 0
    ];
  if (!picture) throw new InputError('This snapshot has no chart: none of its runs has a result.');
  return svgOf(picture, subject.snapshot).text;
}

const cu: Exporter = async ({ snapshot, focus }, _, lab) => {
  const sources = {
    variants: (await lab.describe(undefined, UNWATCHED)).variants,
    files: await lab.sources(undefined, UNWATCHED),
  };
  const able = snapshot.runs.filter((run) => hasProgram(run, sources));
  const run = focus ?? able.find(({ result }) => result) ?? able[0] ?? snapshot.runs[0];
  if (!run) throw new InputError('This snapshot has no runs.');
  return programFor(snapshot, run, sources);
};

const EXPORTERS: Record<string, Exporter> = {
  csv,
  svg,
  png: async (subject, flags) => (await import('../png')).pngOf(await svg(subject, flags)),
  html: async (subject) => (await import('#common/exports/report')).reportOf(subject),
  cu,
  kernel({ snapshot: { request } }) {
    if (!request.kernel) throw new InputError('This snapshot carries no kernel of its own.');
    return request.kernel.source;
  },
  command: ({ snapshot }) => `${commandLine(snapshot.request)}\n`,
  warpscope: ({ snapshot }) => writeJson(snapshot),
};

const exportSnapshot = (file: string, flags: ExportFlags) =>
  withLab(async (lab) => {
    const wanted = flags.format ?? path.extname(flags.out ?? '').slice(1);
    const format = readName(wanted, Object.keys(EXPORTERS), 'a --format');
    if (format === 'png' && !flags.out && process.stdout.isTTY)
      throw new InputError('A PNG needs --out.');

    const snapshot = await findSnapshot(lab, file);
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
      focus: snapshot.runs.find((run) => run.variant === variant),
    };
    const data = await (EXPORTERS[format] as Exporter)(subject, flags, lab);
    if (flags.out) await writeWhole(flags.out, data);
    else process.stdout.write(data);
  });

export function addExport(program: Command): void {
  program
    .command('export <snapshot>')
    .description('turn a snapshot into a table, a chart, a report or a CUDA program')
    .option(
      `--format <${Object.keys(EXPORTERS).join('|')}>`,
      "By default, the output file's extension",
    )
    .option('--out <file>', 'Where to write; by default, stdout')
    .option(
      '--chart <name>',
      "For svg and png, such as speedup or roofline; by default, the experiment's main one",
    )
    .addOption(new Option('--layer <name>', 'For a heatmap').choices(Object.keys(LAYER_LABELS)))
    .addOption(
      new Option('--data <what>', 'For csv').choices(['runs', 'curve', 'cells']).default('runs'),
    )
    .option('--region <row,col,rows,cols>', 'For csv: only these cells')
    .option('--variant <name>', 'The run to use, where only one fits')
    .option('--baseline <variant>', 'What speedups are over')
    .action(exportSnapshot);
}
