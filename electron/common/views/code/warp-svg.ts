/** One warp at one place: its lanes above, and below them the banks, sectors or paths that they reach. */
import type { Canvas } from '../charts/figure';
import { clamp, range } from '../../base/collections';
import { markup, type Markup } from '../exports/markup';
import { count, plural } from '../../base/format';
import type { WarpSite, WarpStep } from '../../model/replay';
import { WARP_SIZE } from '../../model/geometry';
import { box, label, wire } from './drawing';
import { lanesIn, SECTOR_BYTES, unitsTouched, wordsByBank, WORD_BYTES } from './warp-story';

const LEFT = 50;
const LANES = { top: 22, height: 18 };
const LINE = 18;

interface Frame extends Canvas {
  /** From one lane to the next. */
  pitch: number;
  /** Where the wires end, and how much room there is below that. */
  top: number;
  freeHeight: number;
}

const centreOf = (column: number, { pitch }: Frame): number => LEFT + (column + 0.5) * pitch;

const wireFrom = (lane: number, x: number, colour: string, frame: Frame): Markup =>
  wire([centreOf(lane, frame), LANES.top + LANES.height], [x, frame.top], colour);

/** A row of 32 numbered cells. One without a colour is idle. */
function cells(
  name: string,
  top: number,
  colourOf: (column: number) => string | undefined,
  frame: Frame,
): Markup {
  const { theme, pitch } = frame;
  const cell = (column: number) => {
    const ink = colourOf(column) ? theme.background : theme.muted;
    const lettering = { anchor: 'middle', size: pitch < 18 ? 9 : 11 } as const;
    return [
      box(
        LEFT + column * pitch + 0.5,
        top,
        pitch - 1,
        LANES.height,
        colourOf(column) ?? theme.rule,
      ),
      (pitch >= 13 || column % 4 === 0) &&
        label(centreOf(column, frame), top + 12.5, column, ink, lettering),
    ];
  };
  return markup`${label(0, top + 13, name, theme.muted)}${range(WARP_SIZE).map(cell)}`;
}

function banks(site: WarpSite, step: WarpStep, frame: Frame): Markup {
  const { theme, pitch, top, freeHeight } = frame;
  const { cost = 0, idealCost = cost } = step;
  const queues = wordsByBank(unitsTouched(site, step));
  const deepest = Math.max(1, ...queues.map(({ length }) => length));
  const waits = (depth: number) => cost > idealCost && depth >= idealCost;
  const first = top + LANES.height + 4;
  const tall = Math.min(LANES.height, (freeHeight - LANES.height - 4 - LINE) / deepest);
  const words = queues.flatMap((queue, bank) =>
    queue.map(({ lanes }, depth) => {
      const colour = waits(depth) ? theme.warn : theme.accent;
      return [
        lanes.map((lane) => wireFrom(lane, centreOf(bank, frame), colour, frame)),
        box(
          LEFT + bank * pitch + 2,
          first + depth * tall,
          pitch - 4,
          tall - (tall > 3 ? 1 : 0.4),
          colour,
        ),
      ];
    }),
  );
  const key = waits(deepest - 1) ? ' Amber words wait their turn.' : '';
  return markup`${cells('Banks', top, (bank) => (queues[bank]?.length ? theme.accent : undefined), frame)}
${label(0, first + 11, 'Words', theme.muted)}${words}
${label(LEFT, first + deepest * tall + 14, `A bank serves one word of ${WORD_BYTES} bytes in each wavefront.${key}`, theme.muted)}`;
}

function sectors(site: WarpSite, step: WarpStep, frame: Frame): Markup {
  const { theme, pitch, top, freeHeight } = frame;
  const { cost = 0, idealCost = cost } = step;
  const touched = unitsTouched(site, step);
  const slot = Math.min(3 * pitch, (WARP_SIZE * pitch) / touched.length);
  const start = LEFT + (WARP_SIZE * pitch - slot * touched.length) / 2;
  const tall = Math.min(128, freeHeight - 2 * LINE);
  const byte = tall / SECTOR_BYTES;
  const spare = cost > idealCost ? theme.warn : theme.muted;
  const columns = touched.map(({ index, lanes, bytes }, at) => {
    const [x, width] = [start + at * slot + 1.5, slot - 3];
    const word = (first: number) => {
      const used = bytes.filter((each) => each >= first && each < first + WORD_BYTES).length;
      const place = [x, top + first * byte] as const;
      return markup`<g opacity="0.28">${box(...place, width, WORD_BYTES * byte - 1, spare)}</g>${used > 0 && box(...place, (width * used) / WORD_BYTES, WORD_BYTES * byte - 1, theme.accent)}`;
    };
    const isEnd = at === 0 || at === touched.length - 1;
    const anchor = slot >= 40 || touched.length === 1 ? 'middle' : at === 0 ? 'start' : 'end';
    const offset = count(index * SECTOR_BYTES);
    return [
      lanes.map((lane) => wireFrom(lane, x + width / 2, theme.accent, frame)),
      range(SECTOR_BYTES / WORD_BYTES).map((each) => word(each * WORD_BYTES)),
      (isEnd || slot >= 7 * offset.length + 8) &&
        label(
          x + width * { start: 0, middle: 0.5, end: 1 }[anchor],
          top + tall + 12,
          offset,
          theme.muted,
          { anchor },
        ),
    ];
  });
  return markup`${label(0, top + 11, 'Sectors', theme.muted)}${columns}
${label(0, top + tall + 12, 'At byte', theme.muted)}
${label(LEFT, top + tall + 12 + LINE, `Each column is a sector of ${SECTOR_BYTES} bytes. Only its blue part is used.`, theme.muted)}`;
}

/** The active lanes, in two groups if a branch parts them. */
const waysOf = ({ active, taken = 0 }: WarpStep): number[][] =>
  [lanesIn(active & ~taken), lanesIn(active & taken)]
    .filter(({ length }) => length > 0)
    .sort(([a = 0], [b = 0]) => a - b);

function paths(step: WarpStep, frame: Frame): Markup {
  const { theme, pitch, top } = frame;
  const ways = waysOf(step);
  const width = 12 * pitch;
  return markup`${label(0, top + 18, 'Paths', theme.muted)}${ways.map((lanes, way) => {
    const x = LEFT + (WARP_SIZE * pitch * (way + 0.5)) / ways.length;
    const colour = way === 0 ? theme.accent : theme.warn;
    return [
      lanes.map((lane) => wireFrom(lane, x, colour, frame)),
      box(x - width / 2, top, width, 28, colour),
      label(
        x,
        top + 18,
        `${plural(lanes.length, 'lane')} ${way === 0 ? 'this' : 'that'} way`,
        theme.background,
        { anchor: 'middle', size: 12, bold: true },
      ),
    ];
  })}`;
}

export function warpSvg(site: WarpSite, step: WarpStep, canvas: Canvas): Markup {
  const top = LANES.top + LANES.height + clamp(canvas.height / 5, 28, 80);
  const frame = {
    ...canvas,
    pitch: (canvas.width - LEFT) / WARP_SIZE,
    top,
    freeHeight: canvas.height - top,
  };
  const active = lanesIn(step.active);
  const heading = `Warp ${step.warp} of the first block: ${active.length} of its ${WARP_SIZE} lanes ${active.length === 1 ? 'is' : 'are'} active`;
  const below =
    site.kind === 'branch'
      ? paths(step, frame)
      : (site.space === 'shared' ? banks : sectors)(site, step, frame);
  const ways = waysOf(step);
  const colourOf = (lane: number) =>
    [canvas.theme.accent, canvas.theme.warn][ways.findIndex((way) => way.includes(lane))];
  return markup`${label(LEFT, 13, heading, canvas.theme.muted)}${cells('Lanes', LANES.top, colourOf, frame)}${below}`;
}
