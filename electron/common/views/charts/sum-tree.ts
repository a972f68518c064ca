/** An output that is the sum of an input: a tree from its first cells down to the run's answer. */
import type { SeriesOption } from 'echarts';
import { range, sum } from '../../base/collections';
import { count, plural } from '../../base/format';
import { problemOf } from '../../model/problems/catalogue';
import { inputsIn, type ArrayLayout } from '../../model/problems/layout';
import { CellState } from '../../model/tile';
import { cellsOf } from '../pictures/inputs';
import { amountText } from '../pictures/layers';
import type { Canvas, FigureMaker } from './figure';
import { frame, segments } from './parts';
import { shownOutput } from './shown-output';
import { FONT, shade } from './theme';

interface Node {
  /** In leaves from the left, and in steps from the top. */
  at: [x: number, level: number];
  value: number;
  /** What a leaf stands for. */
  note?: string;
  parts: Node[];
}

const MOST_LEAVES = 16;
const NODE_HEIGHT = 24;
const CHARACTER_WIDTH = 7.5;

/** The last leaf takes all the cells that there is no room for. */
function leavesOf(input: ArrayLayout, total: number, mostLeaves: number): Node[] {
  const cells = input.rows * input.cols;
  const values = range(cells <= mostLeaves ? cells : mostLeaves - 1).map(cellsOf(input));
  const leaves = values.map((value, index) => ({ value, note: `${input.name}[${index}]` }));
  if (values.length < cells)
    leaves.push({ value: total - sum(values), note: `${count(cells - values.length)} more` });
  return leaves.map((leaf, x) => ({ ...leaf, at: [x, 0], parts: [] }));
}

/** The nodes of every level, each of which adds up the pairs of the one before. The root is last. */
function treeOver(nodes: Node[], level = 1): Node[] {
  if (nodes.length === 1) return nodes;
  const pairs = range(Math.ceil(nodes.length / 2)).map((pair): Node => {
    const parts = nodes.slice(2 * pair, 2 * pair + 2);
    const x = sum(parts.map(({ at }) => at[0])) / parts.length;
    return { at: [x, level], value: sum(parts.map(({ value }) => value)), parts };
  });
  return [...nodes, ...treeOver(pairs, level + 1)];
}

const boxes = (
  nodes: { at: number[]; text: string }[],
  fill: string,
  stroke: string,
  ink: string,
): SeriesOption => ({
  type: 'custom',
  silent: true,
  z: 3,
  data: nodes.map(({ at }) => at),
  renderItem({ dataIndex }, api) {
    const { at = [], text = '' } = nodes[dataIndex] ?? {};
    const [x = 0, y = 0] = api.coord(at);
    const width = Math.max(30, CHARACTER_WIDTH * text.length + 10);
    return {
      type: 'rect',
      shape: { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, r: 5 },
      style: { fill, stroke },
      textConfig: { position: 'inside' },
      textContent: { type: 'text', style: { text, fill: ink, font: `12px ${FONT}` } },
    };
  },
});

function drawTree(nodes: Node[], answer: string, isRight: boolean, { theme }: Canvas) {
  const leaves = nodes.filter(({ note }) => note);
  const [x = 0, level = 0] = nodes.at(-1)?.at ?? [];
  const edges = nodes.flatMap(({ at, parts }) => parts.map((part) => [...part.at, ...at]));
  const verdict = isRight ? shade('blue', theme) : theme.bad;
  const notes: SeriesOption = {
    type: 'scatter',
    silent: true,
    symbolSize: [1, NODE_HEIGHT],
    itemStyle: { color: 'transparent', opacity: 1 },
    data: leaves.map(({ at, note = '' }) => ({
      value: at,
      label: {
        show: true,
        position: 'top',
        color: theme.muted,
        fontSize: 11,
        formatter: () => note,
      },
    })),
  };
  return {
    ...frame(theme),
    grid: { left: 12, right: 24, top: 40, bottom: 24, outerBoundsMode: 'none' as const },
    xAxis: { show: false, min: -0.5, max: leaves.length - 0.5 },
    yAxis: { show: false, min: 0, max: Math.max(level + 1, 3), inverse: true },
    series: [
      segments(theme.muted, edges, {}, 1),
      segments(verdict, [[x, level, x, level + 1]]),
      notes,
      boxes(
        nodes.map(({ at, value }) => ({ at, text: amountText(value) })),
        theme.background,
        theme.muted,
        theme.text,
      ),
      boxes([{ at: [x, level + 1], text: answer }], verdict, verdict, theme.background),
    ],
  };
}

/** The commonest mistakes are at the ends of the list. */
function hintFor(error: number, input: ArrayLayout): string {
  const cellAt = cellsOf(input);
  const index = [input.rows * input.cols - 1, 0].find(
    (end) => Math.abs(cellAt(end)) === Math.abs(error),
  );
  if (index === undefined) return '';
  return ` That is as if one cell, such as ${input.name}[${index}], had been ${cellAt(index) === error ? 'added twice' : 'left out'}.`;
}

export const sumFigure: FigureMaker = (subject) => {
  const shown = shownOutput(subject);
  const [input] = shown ? inputsIn(problemOf(shown.run).layout(shown.run.params)) : [];
  if (!shown || !input || shown.tile.state[0] === CellState.unwritten) return undefined;
  const { run, name, tile } = shown;
  const [value = NaN, error = NaN] = [tile.value[0], tile.error[0]];
  const isRight = tile.state[0] === CellState.right;
  const cells = input.rows * input.cols;
  const verdict = isRight
    ? `${name} gives ${amountText(value)}, which is right${run.status === 'ok' ? '' : ', but the run has a mistake'}.`
    : `${name} gives ${amountText(value)}, which is ${amountText(Math.abs(error))} too ${error > 0 ? 'much' : 'little'}.${hintFor(error, input)}`;
  return {
    title: `The sum of ${plural(cells, 'cell')}`,
    caption: `${verdict}${cells > 2 ? ` The pairs of one level can all be added at once, so a whole tree takes ${Math.ceil(Math.log2(cells))} steps where a loop takes ${count(cells - 1)}.` : ''}`,
    variant: run.variant,
    draw(canvas) {
      const widest = Math.max(
        ...leavesOf(input, value - error, MOST_LEAVES).map((leaf) => amountText(leaf.value).length),
      );
      const fitting = (canvas.width - 36) / (CHARACTER_WIDTH * widest + 12);
      const mostLeaves = 2 ** Math.max(1, Math.floor(Math.log2(Math.min(fitting, MOST_LEAVES))));
      const nodes = treeOver(leavesOf(input, value - error, mostLeaves));
      return drawTree(nodes, `${name}: ${amountText(value)}`, isRight, canvas);
    },
  };
};
