/** The few shapes that the pictures of a kernel are made of. */
import type { Theme } from '../charts/theme';
import { markup, type Markup } from '../exports/markup';

export const MONO = "'JetBrains Mono Variable', ui-monospace, Menlo, Consolas, monospace";

const tidy = (pixels: number): number => Math.round(10 * pixels) / 10;

export const box = (x: number, y: number, width: number, height: number, fill: string): Markup =>
  markup`<rect x="${tidy(x)}" y="${tidy(y)}" width="${tidy(Math.max(0, width))}" height="${tidy(Math.max(0, height))}" rx="${Math.min(width, height) > 8 ? 2 : 0}" fill="${fill}"/>`;

interface Lettering {
  anchor?: 'start' | 'middle' | 'end';
  size?: number;
  bold?: boolean;
}

export const label = (
  x: number,
  y: number,
  text: string | number,
  fill: string,
  { anchor = 'start', size = 11, bold }: Lettering = {},
): Markup =>
  markup`<text x="${tidy(x)}" y="${tidy(y)}" text-anchor="${anchor}" font-size="${size}" font-weight="${bold ? 600 : 400}" fill="${fill}">${text}</text>`;

/** A curve that leaves one point downwards, and comes down to the other. */
export function wire(from: [number, number], to: [number, number], stroke: string): Markup {
  const [x1, y1, x2, y2, middle] = [...from, ...to, (from[1] + to[1]) / 2].map(tidy);
  return markup`<path d="M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}" fill="none" stroke="${stroke}" stroke-opacity="0.55"/>`;
}

/** The number of one end of a race. */
export const badge = (x: number, y: number, end: number, fill: string, theme: Theme): Markup =>
  markup`<circle cx="${tidy(x)}" cy="${tidy(y)}" r="8" fill="${fill}"/>${label(x, y + 4, end, theme.background, { anchor: 'middle', bold: true })}`;
