import { builtInProblems } from '../../model/problems/catalogue';

export interface Theme {
  dark: boolean;
  background: string;
  text: string;
  muted: string;
  rule: string;
  bad: string;
  accent: string;
  warn: string;
}

export const FONT = "'Inter Variable', Inter, 'Segoe UI', Helvetica, Arial, sans-serif";

export const LIGHT: Theme = {
  dark: false,
  background: '#ffffff',
  text: '#171b22',
  muted: '#5b6472',
  rule: '#e4e7ec',
  bad: '#c4273b',
  accent: '#1558c0',
  warn: '#a86400',
};
export const DARK: Theme = {
  dark: true,
  background: '#171a21',
  text: '#e7eaf0',
  muted: '#9aa3b2',
  rule: '#2b303b',
  bad: '#ff8593',
  accent: '#7ca5ff',
  warn: '#f0bb5a',
};

/** After Okabe and Ito's palette for colour-blind readers. Each has a light and a dark shade. */
const PALETTE = {
  grey: ['#8a929f', '#858e9d'],
  slate: ['#3d4657', '#cfd6e2'],
  orange: ['#d98c00', '#f0a92b'],
  sky: ['#3ba3de', '#7ccbf7'],
  blue: ['#1558c0', '#5b8dff'],
  green: ['#00926a', '#2fc79b'],
  pink: ['#c267a0', '#e08fc0'],
  red: ['#d55e00', '#ff8a47'],
  violet: ['#7b2fbe', '#c09bff'],
  brown: ['#7a5230', '#c9a27a'],
} as const;
export type Hue = keyof typeof PALETTE;

export const shade = (hue: Hue, { dark }: Pick<Theme, 'dark'>): string =>
  PALETTE[hue][dark ? 1 : 0];

type Look = [Hue, symbol: string];

const VARIANT_LOOKS: Record<string, Look> = {
  'cpu-naive': ['grey', 'rect'],
  'cpu-tuned': ['slate', 'rect'],
  'cpu-copy': ['slate', 'rect'],
  naive: ['orange', 'circle'],
  flat: ['sky', 'triangle'],
  tiled: ['sky', 'triangle'],
  xorwow: ['pink', 'triangle'],
  tuned: ['blue', 'diamond'],
  mma: ['pink', 'triangle'],
  tensor: ['red', 'diamond'],
  custom: ['violet', 'circle'],
  library: ['green', 'roundRect'],
  pinned: ['green', 'roundRect'],
};
const STEP_LOOKS: Look[] = [
  ['sky', 'triangle'],
  ['pink', 'triangle'],
  ['red', 'triangle'],
];
const OTHER_LOOK: Look = ['brown', 'rect'];

// The other steps of a ladder take, in turn, the looks that its named ones leave free.
const looks = new Map(Object.entries(VARIANT_LOOKS));
for (const { textbookKernels } of builtInProblems) {
  const taken = textbookKernels.map(({ name }) => looks.get(name)?.[0]);
  const free = STEP_LOOKS.filter(([hue]) => !taken.includes(hue));
  for (const { name } of textbookKernels)
    looks.set(name, looks.get(name) ?? free.shift() ?? OTHER_LOOK);
}
const lookOf = (variant: string): Look => looks.get(variant) ?? OTHER_LOOK;

/** A variant keeps its colour and its symbol in every chart. */
export const variantColour = (variant: string, theme: Pick<Theme, 'dark'>): string =>
  shade(lookOf(variant)[0], theme);
export const variantSymbol = (variant: string): string => lookOf(variant)[1];

const SERIES_HUES: Hue[] = ['blue', 'orange', 'green', 'pink', 'sky', 'red', 'slate', 'grey'];
export const seriesColour = (index: number, theme: Theme): string =>
  shade(SERIES_HUES[index % SERIES_HUES.length] ?? 'grey', theme);

export const PHASE_HUES = {
  allocate: 'grey',
  'copy-in': 'orange',
  prefetch: 'red',
  clear: 'pink',
  kernel: 'blue',
  'copy-back': 'green',
  'migrate-back': 'sky',
} as const satisfies Record<string, Hue>;
