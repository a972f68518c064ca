/** All that is known of one cell, and how its thread came to write it. */
import { count } from '../../base/format';
import { WARP_SIZE } from '../../model/geometry';
import type { Run } from '../../model/run';
import { describeThread } from '../code/line-notes';
import { CellState, isExact, pointAt, type Tile } from '../../model/tile';
import { isOwnRun } from '../../model/source/own-kernel';

export interface CellStory {
  heading: string;
  facts: [label: string, value: string][];
  /** As lines of code, with this cell's numbers put in. */
  arithmetic: string[];
  /** The line of a user's kernel that wrote it, and a sentence to stand there. */
  writer?: { line: number; text: string };
}

const precise = (value: number): string =>
  Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(8)));

export function storyOf(
  { launch, variant }: Partial<Pick<Run, 'launch' | 'variant'>>,
  tile: Tile,
  cols: number,
  atRow: number,
  atCol: number,
  isList = false,
): CellStory | undefined {
  const { window, writers } = tile;
  const point = pointAt(window, atRow, atCol);
  if (point < 0 || tile.state[point] === CellState.absent) return undefined;
  const row = window.row + Math.floor(point / window.width) * window.rowStep;
  const col = window.col + (point % window.width) * window.colStep;
  const [state, value, error] = [
    tile.state[point],
    tile.value[point] ?? NaN,
    tile.error[point] ?? NaN,
  ];
  const inexact = state !== CellState.right && !isExact(window);
  const place = isList ? `cell ${count(col)}` : `row ${count(row)}, column ${count(col)}`;
  const heading = inexact ? `Near ${place}` : place.replace(/^./, (first) => first.toUpperCase());
  if (state === CellState.unwritten)
    return { heading, facts: [['Value', 'never written']], arithmetic: [] };

  const facts: CellStory['facts'] = [
    ['Value', precise(value) + (state === CellState.wrong ? ', which is wrong' : '')],
  ];
  if (error !== 0) facts.push(['Error', error.toExponential(2)]);
  const [block = -1, thread = -1, sm = -1] = [
    writers?.block[point],
    writers?.thread[point],
    writers?.sm[point],
  ];
  const index = `i   = row * cols + col = ${row} * ${cols} + ${col} = ${row * cols + col}`;
  if (!launch || block < 0 || inexact)
    return { heading, facts, arithmetic: inexact || isList ? [] : [index] };

  const [width, height] = launch.block;
  const [blockX, blockY] = [block % launch.grid[0], Math.floor(block / launch.grid[0])];
  const [threadX, threadY] = [thread % width, Math.floor(thread / width)];
  facts.push(['blockIdx', `(${blockX}, ${blockY})`], ['threadIdx', `(${threadX}, ${threadY})`]);
  facts.push(['Warp', `${Math.floor(thread / WARP_SIZE)}, lane ${thread % WARP_SIZE}`]);
  if (sm >= 0) facts.push(['SM', String(sm)]);

  // Only its author knows how a kernel of their own finds its cell, so their line takes the place of ours.
  const line = writers?.line?.[point];
  if (line && isOwnRun({ variant })) {
    const who = describeThread(
      { block: [blockX, blockY, 0], thread: [threadX, threadY, 0] },
      launch,
    );
    const verdict = state === CellState.wrong ? ', which is wrong' : '';
    const text = `${who} wrote ${precise(value)} to ${place}${verdict}.`;
    return { heading, facts, arithmetic: [], writer: { line, text } };
  }

  // A tuned kernel maps threads to cells in its own way, and an unguarded one may spill into the next row.
  const [ownCol, ownRow] = [blockX * width + threadX, blockY * height + threadY];
  if (ownRow * cols + ownCol !== row * cols + col)
    return { heading, facts, arithmetic: isList ? [] : [index] };
  if (isList)
    return {
      heading,
      facts,
      arithmetic: [
        `i = blockIdx.x * blockDim.x + threadIdx.x = ${blockX} * ${width} + ${threadX} = ${col}`,
      ],
    };
  return {
    heading,
    facts,
    arithmetic: [
      `col = blockIdx.x * blockDim.x + threadIdx.x = ${blockX} * ${width} + ${threadX} = ${ownCol}`,
      `row = blockIdx.y * blockDim.y + threadIdx.y = ${blockY} * ${height} + ${threadY} = ${ownRow}`,
      `i   = row * cols + col = ${ownRow} * ${cols} + ${ownCol} = ${row * cols + col}`,
    ],
  };
}
