/** An output that is a list, as bars or as a curve. Where it is wrong, the right value is marked. */
import type { SeriesOption } from 'echarts';
import { leastBy, sum } from '../../base/collections';
import { count, plural } from '../../base/format';
import { matrixResult } from '../../model/run';
import { CellState, isExact } from '../../model/tile';
import { amountText, UNWRITTEN_COLOUR } from '../pictures/layers';
import type { FigureMaker } from './figure';
import { frame, legend, linearAxis } from './parts';
import { isOwnRun } from '../../model/source/own-kernel';
import { shownOutput, type ShownOutput } from './shown-output';
import { shade, type Theme } from './theme';

interface Cell {
  index: number;
  state: number;
  value: number;
  right: number;
  tip: string;
}

const MOST_DOTS = 64;

function cellsIn({ array: { name }, tile }: ShownOutput): Cell[] {
  return Array.from(tile.state, (state, point) => {
    const index = point * tile.window.colStep;
    const value = tile.value[point] ?? NaN;
    const right = value - (tile.error[point] ?? NaN);
    // A bad point of an overview is the first bad cell of its stretch.
    const isNear = state !== CellState.right && !isExact(tile.window);
    const cell = isNear ? `A cell near ${name}[${index}]` : `${name}[${index}]`;
    const tip =
      state === CellState.unwritten
        ? `${cell} was never written`
        : `${cell} is ${amountText(value)}${state === CellState.wrong ? `, and should be ${amountText(right)}` : ''}`;
    return { index, state, value, right, tip };
  });
}

const pointsOf = (cells: Cell[], state: number, height = (cell: Cell) => cell.value) =>
  cells
    .filter((cell) => cell.state === state)
    .map((cell) => ({ value: [cell.index, height(cell)], tip: cell.tip }));

function bars(cells: Cell[], theme: Theme, pixelsEach: number): SeriesOption[] {
  const look = {
    type: 'bar',
    barGap: '-100%',
    barWidth: Math.max(1, Math.min(40, 0.8 * pixelsEach)),
  } as const;
  return [
    { ...look, name: 'right', color: shade('blue', theme), data: pointsOf(cells, CellState.right) },
    { ...look, name: 'wrong', color: theme.bad, data: pointsOf(cells, CellState.wrong) },
  ];
}

function curve(cells: Cell[], theme: Theme): SeriesOption[] {
  const stretchesOf = (wanted: number) =>
    cells.map(({ index, state, value, tip }) => ({
      value: [index, state === wanted ? value : NaN],
      tip,
    }));
  const look = { type: 'line', symbol: 'circle', showAllSymbol: true } as const;
  const symbolSize = cells.length <= MOST_DOTS ? 7 : 2;
  return [
    {
      ...look,
      name: 'right',
      color: shade('blue', theme),
      symbolSize,
      data: stretchesOf(CellState.right),
    },
    {
      ...look,
      name: 'wrong',
      color: theme.bad,
      symbolSize: symbolSize + 2,
      data: stretchesOf(CellState.wrong),
    },
  ];
}

const marks = (cells: Cell[], theme: Theme, pixelsEach: number): SeriesOption[] => [
  {
    type: 'scatter',
    name: 'should be',
    color: theme.text,
    symbol: 'rect',
    symbolSize: [Math.max(3, Math.min(24, pixelsEach)), 2],
    data: pointsOf(cells, CellState.wrong, ({ right }) => right),
  },
  {
    type: 'scatter',
    name: 'never written',
    color: UNWRITTEN_COLOUR,
    symbolSize: 6,
    data: pointsOf(cells, CellState.unwritten, () => 0),
  },
];

function captionOf(
  { run, array, tile }: ShownOutput,
  cells: Cell[],
  kind: 'bars' | 'curve',
): string {
  const { wrong = 0, unwritten = 0 } = matrixResult(run) ?? {};
  const firstBad = cells.find(({ state }) => state !== CellState.right);
  const [isWhole, bad] = [isExact(tile.window), wrong + unwritten];
  const total = (of: (cell: Cell) => number) => amountText(sum(cells.map(of)));
  const highest = leastBy(cells, ({ value }) => -value);
  return [
    firstBad
      ? `${count(bad)} of ${plural(array.cols, 'cell')} ${bad === 1 ? 'is' : 'are'} not right. ${firstBad.tip}.`
      : run.status === 'ok'
        ? 'Every cell is right.'
        : 'These cells came out right, but the run has a mistake.',
    kind === 'bars' &&
      isWhole &&
      unwritten === 0 &&
      `Together the bars make ${total(({ value }) => value)}${firstBad ? `, and the right ones ${total(({ right }) => right)}` : ''}.`,
    kind === 'bars' && isWhole && !firstBad && `The highest: ${highest?.tip}.`,
    !isWhole && `One cell in ${count(tile.window.colStep)} is drawn, and any bad one still shows.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const listFigure =
  (kind: 'bars' | 'curve'): FigureMaker =>
  (subject) => {
    const shown = shownOutput(subject);
    if (shown?.array.rows !== 1) return undefined;
    const { run, name, array } = shown;
    const cells = cellsIn(shown);
    const has = (wanted: number) => cells.some(({ state }) => state === wanted);
    const keys = [
      ...(has(CellState.wrong) ? ['wrong', 'should be'] : []),
      ...(has(CellState.unwritten) ? ['never written'] : []),
    ];
    return {
      title: `What ${isOwnRun(run) && !run.at?.length ? 'your kernel' : name} wrote to ${array.name}`,
      caption: captionOf(shown, cells, kind),
      variant: run.variant,
      draw({ theme, width }) {
        const pixelsEach = (width - 80) / (cells.length + 1);
        const indexText = (index: number) => (index >= 0 && index < array.cols ? count(index) : '');
        return {
          ...frame(theme),
          legend: legend(theme, keys),
          grid: { left: 8, right: 16, top: keys.length > 0 ? 28 : 12, bottom: 8 },
          xAxis: linearAxis(theme, 'x', `Index in ${array.name}`, indexText, {
            min: -1,
            max: array.cols,
            minInterval: 1,
            splitLine: { show: false },
          }),
          yAxis: linearAxis(theme, 'y', '', amountText),
          series: [
            ...{ bars, curve }[kind](cells, theme, pixelsEach),
            ...marks(cells, theme, pixelsEach),
          ],
        };
      },
    };
  };

export const barsFigure = listFigure('bars');
export const curveFigure = listFigure('curve');
