import type { Canvas } from '../charts/figure';
import type { Markup } from '../exports/markup';

export interface Picture {
  id: string;
  title: string;
  caption: string;
  /** Set where it shows one variant only. */
  variant?: string;
  /** Set where it is as tall as what it has to show. */
  heightAt?(width: number): number;
  /** What goes inside an svg element of the canvas's size. */
  draw(canvas: Canvas): Markup;
}
