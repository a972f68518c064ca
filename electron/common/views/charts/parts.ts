/** The pieces that the charts share, so that all look like one instrument. */
import type { CustomSeriesOption, EChartsOption, LineSeriesOption } from 'echarts';
import type { Snapshot } from '../../files/snapshot';
import type { Datum } from './figure';
import { FONT, variantColour, variantSymbol, type Theme } from './theme';

export const frame = (theme: Theme): EChartsOption => ({
  animation: false,
  textStyle: { fontFamily: FONT, color: theme.text, fontSize: 12 },
  tooltip: {
    // Drawn as text on the chart itself, so nothing from a file is ever parsed as HTML.
    renderMode: 'richText',
    confine: true,
    backgroundColor: theme.background,
    borderColor: theme.muted,
    textStyle: { color: theme.text, fontSize: 12, lineHeight: 17 },
    formatter: (item) => (Array.isArray(item) ? '' : ((item.data as Datum | undefined)?.tip ?? '')),
  },
});

export const legend = (theme: Theme, names: string[]): EChartsOption['legend'] => ({
  type: 'scroll',
  top: 0,
  left: 0,
  data: names,
  itemWidth: names.length > 7 ? 10 : 20,
  itemHeight: 9,
  itemGap: names.length > 7 ? 8 : 16,
  textStyle: { color: theme.text },
  pageTextStyle: { color: theme.muted },
  inactiveColor: theme.rule,
});

const axisStyle = (theme: Theme, name: string, way: 'x' | 'y') => ({
  name,
  nameLocation: 'middle' as const,
  nameGap: way === 'x' ? 26 : 12,
  nameTextStyle: { color: theme.muted },
  axisLine: { show: false },
  axisTick: { show: false },
  splitLine: { lineStyle: { color: theme.rule } },
});

type Write = (value: number) => string;

export const linearAxis = (
  theme: Theme,
  way: 'x' | 'y',
  name: string,
  write: Write,
  more: object = {},
): object => ({
  ...axisStyle(theme, name, way),
  type: 'value',
  axisLabel: { color: theme.muted, formatter: write, hideOverlap: true },
  ...more,
});

/** Runs from just below the least of `values` to just above the greatest, with round ticks. */
export function logAxis(
  theme: Theme,
  way: 'x' | 'y',
  name: string,
  write: Write,
  values: number[],
  more: object = {},
): object {
  const positive = values.filter((value) => value > 0 && Number.isFinite(value));
  const [low, high] =
    positive.length > 0 ? [Math.min(...positive), Math.max(...positive)] : [1, 10];
  const margin = Math.max((high / low) ** 0.05, 1.15);
  const [min, max] = [low / margin, high * margin];
  const decades = Math.log10(max / min);
  const steps =
    decades < 0.7 ? [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8] : decades < 2.2 ? [1, 2, 5] : [1];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(min)); power <= Math.log10(max); power++) {
    ticks.push(
      ...steps
        .map((step) => Number(`${step}e${power}`))
        .filter((tick) => tick >= min && tick <= max),
    );
  }
  return { ...ticked(theme, way, name, write, ticks), min, max, ...more };
}

/** A log axis with ticks at the given values. */
export const ticked = (
  theme: Theme,
  way: 'x' | 'y',
  name: string,
  write: Write,
  ticks: number[],
): object => ({
  ...axisStyle(theme, name, way),
  type: 'log',
  axisTick: { show: false, customValues: ticks },
  axisLabel: { color: theme.muted, formatter: write, hideOverlap: true, customValues: ticks },
});

export const categoryAxis = (
  theme: Theme,
  way: 'x' | 'y',
  name: string,
  labels: string[],
  more: object = {},
): object => ({
  ...axisStyle(theme, name, way),
  type: 'category',
  data: labels,
  inverse: way === 'y',
  axisLabel: { color: theme.text, hideOverlap: true },
  splitLine: { show: false },
  ...more,
});

/** A recording is drawn with hollow symbols and dashed lines, so that nobody takes it for this machine. */
export function markOf(snapshot: Snapshot, theme: Theme, colour: string) {
  return {
    itemStyle: {
      color: snapshot.recording ? theme.background : colour,
      borderColor: colour,
      borderWidth: 2,
      opacity: 1,
    },
    lineStyle: {
      color: colour,
      width: 2,
      type: snapshot.recording ? ('dashed' as const) : ('solid' as const),
    },
  };
}

export const variantLine = (
  snapshot: Snapshot,
  theme: Theme,
  variant: string,
  name: string,
): LineSeriesOption => ({
  type: 'line',
  name,
  symbol: variantSymbol(variant),
  symbolSize: 7,
  showAllSymbol: true,
  ...markOf(snapshot, theme, variantColour(variant, theme)),
});

/** Lines between pairs of points, each given as [x1, y1, x2, y2]: error bars and stems. */
export const segments = (
  colour: string,
  data: number[][],
  more: Partial<CustomSeriesOption> = {},
  width = 1.5,
): CustomSeriesOption => ({
  type: 'custom',
  silent: true,
  clip: true,
  encode: { x: [0, 2], y: [1, 3] },
  data,
  renderItem(_, api) {
    const [x1 = 0, y1 = 0] = api.coord([api.value(0), api.value(1)]);
    const [x2 = 0, y2 = 0] = api.coord([api.value(2), api.value(3)]);
    return { type: 'line', shape: { x1, y1, x2, y2 }, style: { stroke: colour, lineWidth: width } };
  },
  ...more,
});

export type Corner = `inside${'Start' | 'End'}${'Top' | 'Bottom'}`;

/** A labelled line across the whole plot. */
export const rule = (
  theme: Theme,
  at: { xAxis: number } | { yAxis: number },
  text: string,
  corner: Corner = 'insideStartTop',
): LineSeriesOption['markLine'] => ({
  silent: true,
  symbol: 'none',
  lineStyle: { color: theme.muted, type: 'solid', width: 1 },
  label: {
    formatter: () => text,
    color: theme.muted,
    position: 'xAxis' in at ? 'start' : corner,
  },
  data: [at],
});

/** For a point's label, so that a line behind it does not strike it through. */
export const haloedText = (theme: Theme) => ({
  color: theme.text,
  textBorderColor: theme.background,
  textBorderWidth: 5,
});

export const panelTitle = (theme: Theme, text: string, left: number, top: number) => ({
  text,
  left,
  top,
  padding: 0,
  textStyle: { color: theme.text, fontSize: 12, fontWeight: 600 },
});

/** Plots of equal width under a legend, which share the axis at their left. */
export function sideBySide(theme: Theme, total: number, names: string[], margin: number) {
  const [gap, titled] = [24, names.length > 1];
  const width = (total - margin - 12 - gap * (names.length - 1)) / names.length;
  const leftOf = (panel: number) => margin + panel * (width + gap);
  return {
    titles: titled ? names.map((name, panel) => panelTitle(theme, name, leftOf(panel), 31)) : [],
    grids: names.map((_, panel) => ({
      left: leftOf(panel),
      width,
      top: titled ? 48 : 32,
      bottom: 42,
      outerBoundsMode: 'none' as const,
    })),
  };
}
