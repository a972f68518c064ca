/** Rows of dots on a log axis, each with its 95% interval. Ratios span too much for bars. */
import type { EChartsOption, SeriesOption } from 'echarts';
import { range } from '../../base/collections';
import type { Snapshot } from '../../files/snapshot';
import type { Canvas, Datum } from './figure';
import { categoryAxis, frame, logAxis, markOf, panelTitle, rule, segments } from './parts';
import { variantColour, variantSymbol } from './theme';

export interface Dot extends Datum {
  row: number;
  variant: string;
  value: number;
  low: number;
  high: number;
  label: string;
}

export interface DotPlot {
  rows: string[];
  panels: { title: string; dots: Dot[] }[];
  axis: string;
  write: (value: number) => string;
  /** Where each dot's stem starts. Without it, stems start at the left edge. */
  origin?: { value: number; label: string };
}

const GAP = 28;
const TALLEST_ROW = 150;

export function dotPlot(
  snapshot: Snapshot,
  { rows, panels, axis, write, origin }: DotPlot,
  { theme, width, height }: Canvas,
): EChartsOption {
  const left = Math.min(width / 3, 24 + 6.6 * Math.max(...rows.map((row) => row.length)));
  const panelWidth = (width - left - 8 - GAP * (panels.length - 1)) / panels.length;
  const leftOf = (panel: number) => left + panel * (panelWidth + GAP);
  const top = panels.length > 1 ? 40 : 22;
  const values = panels
    .flatMap(({ dots }) => dots.flatMap(({ low, high }) => [low, high]))
    .filter((value) => value > 0);
  const [least, most] = [
    Math.min(...values, origin?.value ?? Infinity),
    Math.max(...values, origin?.value ?? 0),
  ];
  // Room for the labels beside the outermost dots.
  const marginFactor = Math.max(most / least, 2) ** (76 / Math.max(panelWidth - 152, 76));
  const extent = [
    origin && least >= origin.value ? least : least / marginFactor,
    most * marginFactor,
  ];

  const series = panels.flatMap(({ dots }, panel): SeriesOption[] => {
    const axes = { xAxisIndex: panel, yAxisIndex: panel };
    return [
      {
        type: 'line',
        ...axes,
        data: [],
        markLine: origin && rule(theme, { xAxis: origin.value }, origin.label),
      },
      ...dots.flatMap(({ row, variant, value, low, high, label, ...datum }): SeriesOption[] => {
        const colour = variantColour(variant, theme);
        const leftwards = origin !== undefined && value < origin.value;
        return [
          segments(
            `${colour}66`,
            [[origin?.value ?? least / marginFactor / 10, row, value, row]],
            axes,
            2,
          ),
          segments(colour, [[low, row, high, row]], axes, 5),
          {
            type: 'scatter',
            ...axes,
            z: 5,
            symbol: variantSymbol(variant),
            symbolSize: 12,
            itemStyle: markOf(snapshot, theme, colour).itemStyle,
            label: {
              show: true,
              position: leftwards ? 'left' : 'right',
              color: theme.text,
              backgroundColor: theme.background,
              padding: [1, 2],
              formatter: () => label,
            },
            data: [{ value: [value, row], ...datum }],
          },
        ];
      }),
    ];
  });

  return {
    ...frame(theme),
    title:
      panels.length > 1
        ? panels.map(({ title }, panel) => panelTitle(theme, title, leftOf(panel), 2))
        : [],
    grid: range(panels.length).map((panel) => ({
      left: leftOf(panel),
      width: panelWidth,
      top,
      height: Math.min(height - top - 44, rows.length * TALLEST_ROW),
      outerBoundsMode: 'none',
    })),
    xAxis: range(panels.length).map((gridIndex) =>
      logAxis(theme, 'x', axis, write, extent, { gridIndex }),
    ),
    yAxis: range(panels.length).map((gridIndex) =>
      categoryAxis(theme, 'y', '', rows, { gridIndex, show: gridIndex === 0 }),
    ),
    series,
  };
}
