/** Tidy tables: one observation a row, and the unit in each column's name. */
import { stringify } from 'csv-stringify/browser/esm/sync';
import { range, unique } from '../../base/collections';
import { InputError } from '../../base/errors';
import { problemOf } from '../../model/problems/catalogue';
import { estimateOf, standardError } from '../../judging/results/tally/estimate';
import type { Snapshot } from '../../files/snapshot';
import { count } from '../../base/format';
import { cudaVersion, type Machine } from '../../model/machine';
import { rateOf } from '../../measuring/rates';
import { hasInterval, medianInterval } from '../../measuring/statistics';
import { readWhole } from '../../base/params/numbers';
import {
  CellState,
  isExact,
  LONGEST_TILE_SIDE,
  pointAt,
  type Region,
  type Tile,
} from '../../model/tile';
import { COUNTED, countsOf, type Counts } from '../tables/counts';
import { PHASES } from '../tables/profile';
import { isTimed, type Run } from '../../model/run';
import { withoutControls } from '../../base/text';
import { resultKindOf } from '../../judging/results/kinds';

type Row = Record<string, string | number | boolean | undefined>;

/** A spreadsheet would run text that starts like a formula. Numbers may keep their sign. */
const inert = (text: string): string =>
  /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) ? `'${text}` : text;

/** The columns in `last` come after all the others. */
export function csvOf(rows: Row[], last: string[] = []): string {
  const names = unique(rows.flatMap((row) => Object.keys(row)));
  return stringify(rows, {
    header: true,
    columns: [
      ...names.filter((name) => !last.includes(name)),
      ...last.filter((name) => names.includes(name)),
    ],
    cast: { boolean: String, string: (text) => inert(withoutControls(text)) },
  });
}

function paramColumns({ params, launch }: Run): Row {
  const columns: Row = {};
  for (const [name, value] of Object.entries(params)) {
    if (name === 'block' || name === 'grid') continue;
    if (Array.isArray(value)) [columns[`${name}_lo`], columns[`${name}_hi`]] = value;
    else columns[name] = value;
  }
  return {
    ...columns,
    block_x: launch?.block[0],
    block_y: launch?.block[1],
    grid_x: launch?.grid[0],
    grid_y: launch?.grid[1],
  };
}

function timingColumns(run: Run, { machine }: Snapshot): Row {
  const timing = isTimed(run) ? run.timing : undefined;
  const samples = timing?.kernelMs.samples ?? [];
  const interval = hasInterval(samples) ? medianInterval(samples) : undefined;
  const unit = problemOf(run)
    .rate.unit.trim()
    .replace('B/', 'bytes/')
    .replace('/', '_per_')
    .toLowerCase();
  return {
    kernel_ms: timing?.kernelMs.median,
    kernel_ms_low: interval?.low,
    kernel_ms_high: interval?.high,
    kernel_sample_count: timing?.kernelMs.samples.length,
    end_to_end_ms: timing?.endToEndMs.median,
    ...(run.copies && { copies: run.copies }),
    [`rate_${unit}`]: isTimed(run) ? rateOf(run, machine.gpu).perSecond : undefined,
  };
}

function profileColumns({ profile }: Run): Row {
  const { phases = [], migration } = profile ?? {};
  return {
    ...Object.fromEntries(
      phases
        .filter(({ name }) => PHASES.some((known) => known === name))
        .map(({ name, ms }) => [`phase_${name.replace('-', '_')}_ms`, ms]),
    ),
    ...(migration && {
      migrated_to_device_bytes: migration.bytesToDevice,
      migrated_to_host_bytes: migration.bytesToHost,
      gpu_fault_groups: migration.gpuFaultGroups,
      cpu_faults: migration.cpuFaults,
    }),
  };
}

const COUNT_COLUMNS = [...COUNTED, 'blocks_counted'];

export const countColumns = (counts: Counts | undefined, prefix = ''): Row => ({
  ...Object.fromEntries(COUNTED.map((what) => [prefix + what, counts?.[what]])),
  [`${prefix}blocks_counted`]: counts && (counts.isPartial ? 'some' : 'all'),
});

const driverOf = ({ cuda: { driverRelease, driverVersion } }: Machine): string =>
  driverRelease || (driverVersion > 0 ? `for CUDA ${cudaVersion(driverVersion)}` : '');

export const runsCsv = (snapshot: Snapshot): string =>
  csvOf(
    snapshot.runs.map((run) => ({
      title: snapshot.title,
      experiment: run.experiment,
      variant: run.variant,
      ran_on: run.ranOn,
      processor: run.ranOn === 'gpu' ? snapshot.machine.gpu?.name : snapshot.machine.cpu.name,
      status: run.status,
      ...paramColumns(run),
      ...timingColumns(run, snapshot),
      findings: run.findings.map(({ code }) => code).join(' '),
      ...resultKindOf(run).columns(run),
      ...(run.result && snapshot.recording && { recording: snapshot.recording }),
      ...profileColumns(run),
      date: snapshot.createdAt,
      driver: driverOf(snapshot.machine),
      ...countColumns(countsOf(run)),
    })),
    // A script that counts columns must find those of version 1 where they were.
    [
      ...(problemOf(snapshot.request).data.params.memory ? [] : ['memory']),
      'copies',
      'date',
      'driver',
      ...COUNT_COLUMNS,
    ],
  );

export function curveCsv({ runs }: Snapshot): string {
  const rows = runs.flatMap(({ variant, params, curve = [] }) =>
    curve.map(([drawn, hits]) => ({
      variant,
      seed: String(params.seed),
      drawn,
      hits,
      estimate: estimateOf(hits, drawn),
      standard_error: standardError(drawn),
    })),
  );
  if (rows.length === 0) throw new InputError('This snapshot has no convergence curve.');
  return csvOf(rows);
}

const STATES = Object.keys(CellState);

export function cellsCsv(tile: Tile, region: Region): string {
  const { window, value, error, state, writers } = tile;
  if (!isExact(window)) {
    throw new InputError(
      'A snapshot has only an overview of a matrix larger than 256×256. Run it again in the window to export cells.',
    );
  }
  const known = (id: number | undefined) => (id === undefined || id < 0 ? undefined : id);
  return csvOf(
    range(region.rows * region.cols).map((index) => {
      const [row, col] = [
        region.row + Math.floor(index / region.cols),
        region.col + (index % region.cols),
      ];
      const at = pointAt(window, row, col);
      const written = state[at] !== CellState.unwritten;
      return {
        row,
        col,
        value: written ? value[at] : undefined,
        error: written ? error[at] : undefined,
        state: STATES[state[at] ?? 0],
        ...(writers && {
          block: known(writers.block[at]),
          thread: known(writers.thread[at]),
          sm: known(writers.sm[at]),
        }),
      };
    }),
  );
}

export function readRegion(text: string, whole: Region): Region {
  const numbers = text.split(',').map((part) => Number(readWhole(part)));
  const [row = -1, col = -1, rows = 0, cols = 0] = numbers;
  if (
    numbers.length === 4 &&
    Math.min(row, col, rows - 1, cols - 1) >= 0 &&
    Math.max(rows, cols) <= LONGEST_TILE_SIDE
  ) {
    if (row + rows <= whole.rows && col + cols <= whole.cols) return { row, col, rows, cols };
    throw new InputError(
      `The region reaches outside the ${count(whole.rows)} × ${count(whole.cols)} matrix.`,
    );
  }
  throw new InputError(
    `A region is its first row, its first column, and up to ${LONGEST_TILE_SIDE} rows and columns, such as 0,0,16,16.`,
  );
}
