/** A GPU divides by zero without a word, and the infinity or NaN spreads to the result. */
import { unique } from '#common/base/collections';
import { linesInWords } from '#common/explaining/naming';
import { CELL_BYTES } from '#common/model/program-run';
import type { Finding } from '#common/model/run';
import { nameOf, type Buffer, type Span } from '#common/programs/buffers';
import { valuesOf } from '#common/programs/layout';
import { findingAt, onLineOf } from '#common/programs/story';
import { bufferOf, writes, type Asked } from './emulate-launch';
import type { Execution } from './execution';
import type { LaunchOutcome } from './program-addon';

const CODE = 'not-finite';
/** Of more cells than this, an even spread is looked at. */
const MOST_CELLS = 2 ** 16;

/** Such as "sum[0] is -inf". */
async function oddCellIn(
  { addon }: Execution,
  buffer: Buffer,
  [begin, end]: Span,
): Promise<string | undefined> {
  const { type } = buffer.layout;
  if (type !== 'float32' && type !== 'float64') return undefined;
  const cellBytes = CELL_BYTES[type];
  const [first, cells] = [Math.floor(begin / cellBytes), Math.floor((end - begin) / cellBytes)];
  const step = Math.max(1, Math.ceil(cells / MOST_CELLS));
  const lattice = {
    offset: first * cellBytes,
    rowBytes: 0,
    colBytes: step * cellBytes,
    height: 1,
    width: Math.floor(cells / step),
    cellBytes,
  };
  const { bytes, isUnwritten } = await addon.sampleBuffer(buffer.address, lattice);
  const values = valuesOf(bytes, type);
  const at = values.findIndex((value, point) => !Number.isFinite(value) && !isUnwritten[point]);
  return at < 0
    ? undefined
    : `${nameOf(buffer)}[${first + at * step}] is ${String(values[at]).replace('Infinity', 'inf')}`;
}

/** Only where the kernel divided, and found no such value in what it only read. Later ones would follow from the first. */
export async function notFinite(
  run: Execution,
  { kernel, place }: Asked,
  { facts, uses }: LaunchOutcome,
): Promise<Finding | undefined> {
  const divisions = kernel.code.divisions.filter((each) =>
    facts.costs.some(({ file, line }) => file === each.file && line === each.line),
  );
  if (divisions.length === 0 || run.story.findings.some(({ code }) => code === CODE))
    return undefined;
  let made: string | undefined;
  for (const use of uses) {
    const cell = await oddCellIn(
      run,
      bufferOf(run, use),
      use.stored ?? use.updated ?? use.loaded ?? [0, 0],
    );
    if (cell && !writes(use)) return undefined;
    made ??= cell;
  }
  if (!made) return undefined;
  const message = `After the launch${onLineOf(place)}, ${made}. The kernel divides on ${linesInWords(unique(divisions.map(({ line }) => line)))}: look for a divisor that is 0 in some thread, which a GPU lets pass without an error.`;
  return findingAt(
    'warning',
    CODE,
    message,
    ...divisions.map(({ file, line }) => ({ ...(run.hasSeveralFiles && { file }), line })),
  );
}
