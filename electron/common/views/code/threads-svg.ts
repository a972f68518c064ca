/** The threads that a finding is about, each at its place among the warps of its block. */
import type { Canvas } from '../charts/figure';
import { clamp, groupBy, range, sum, unique } from '../../base/collections';
import { markup, type Markup } from '../exports/markup';
import type { InvolvedThread } from '../../model/replay';
import { WARP_SIZE } from '../../model/geometry';
import { badge, box, label } from './drawing';
import { coordinates, describeThread } from './line-notes';
import type { LaunchShape } from './replayed';

const LEFT = 54;
const ENTRY = 40;
const BLOCK_HEADING = 26;
/** A warp with one of the threads gets this much, and the others share what is left. */
const ROW = 18;
const MOST_THREADS = 1024;

type Placed = InvolvedThread & { end: number; warp: number; lane: number };

export const placeThreads = (threads: InvolvedThread[], { block }: LaunchShape): Placed[] =>
  threads.map((thread, index) => {
    const [[x, y, z], [width = 1, height = 1]] = [thread.thread, block];
    const number = (z * height + y) * width + x;
    const [warp, lane] = [Math.floor(number / WARP_SIZE), number % WARP_SIZE];
    return { ...thread, end: index + 1, warp, lane };
  });

function entryOf(thread: Placed, launch: LaunchShape, { theme }: Canvas): Markup {
  const { end, line, action, lane, warp } = thread;
  const y = (end - 1) * ENTRY;
  return markup`${badge(9, y + 10, end, theme.bad, theme)}
${label(26, y + 14, `Line ${line}: ${action}`, theme.text, { size: 13, bold: true })}
${label(26, y + 30, `${describeThread(thread, launch)}, which is lane ${lane} of warp ${warp}`, theme.muted, { size: 12 })}`;
}

function blockOf(name: string, members: Placed[], size: number, canvas: Canvas): Markup {
  const { theme, width, height } = canvas;
  const warps = range(Math.ceil(size / WARP_SIZE));
  const involved = unique(members.map(({ warp }) => warp));
  const spare = height - BLOCK_HEADING - ROW * involved.length;
  const thin = clamp(spare / Math.max(1, warps.length - involved.length), 1.5, ROW);
  const heights = warps.map((warp) => (involved.includes(warp) ? ROW : thin));
  const topOf = (warp: number) => BLOCK_HEADING + sum(heights.slice(0, warp));
  const pitch = (width - LEFT) / WARP_SIZE;
  const rowOf = (warp: number) => {
    const [top, tall, isInvolved] = [topOf(warp), heights[warp] ?? thin, involved.includes(warp)];
    const lanes = range(Math.min(WARP_SIZE, size - warp * WARP_SIZE)).map((lane) =>
      box(LEFT + lane * pitch, top, pitch - 1, tall - 1, isInvolved ? theme.bad : theme.rule),
    );
    return markup`<g opacity="${isInvolved ? 0.22 : 1}">${lanes}</g>${tall >= 12 && label(0, top + tall / 2 + 3.5, `Warp ${warp}`, isInvolved ? theme.text : theme.muted)}`;
  };
  return markup`${label(LEFT, BLOCK_HEADING - 8, `The threads of block ${name}, a warp to a row`, theme.muted)}
${warps.map(rowOf)}
${members.map(({ lane, warp, end }) => badge(LEFT + (lane + 0.5) * pitch - 0.5, topOf(warp) + ROW / 2 - 0.5, end, theme.bad, theme))}`;
}

export function threadsSvg(threads: InvolvedThread[], launch: LaunchShape, canvas: Canvas): Markup {
  const placed = placeThreads(threads, launch);
  const blocks = [...groupBy(placed, ({ block }) => coordinates(block, launch.grid))];
  const size = Math.min(
    launch.block.reduce((threads, side) => threads * side),
    MOST_THREADS,
  );
  const top = placed.length * ENTRY;
  const height = Math.min(
    (canvas.height - top) / blocks.length,
    BLOCK_HEADING + ROW * Math.ceil(size / WARP_SIZE),
  );
  return markup`${placed.map((thread) => entryOf(thread, launch, canvas))}${blocks.map(
    ([name, members], index) =>
      markup`<g transform="translate(0 ${Math.round(top + index * height)})">${blockOf(name, members, size, { ...canvas, height })}</g>`,
  )}`;
}
