/** How a simple kernel's launch lies over its data. Each thread does one item, and never strides. */
import { itemsIn, type Domain } from './problems/problem';
import type { LaunchConstants } from './source/launch-constants';
import type { Pair } from '../base/params/param';
import type { LaunchParams } from './problems/standard-params';
import type { Launch } from './run';

export const WARP_SIZE = 32;

export const area = ([x, y]: Pair): number => x * y;

export function autoGrid(domain: Domain, block: Pair): Pair {
  if (domain.kind === 'list') return [Math.ceil(domain.length / area(block)), 1];
  return [Math.ceil(domain.cols / block[0]), Math.ceil(domain.rows / block[1])];
}

export const setsBlock = ({ BLOCK_X, BLOCK_Y }: LaunchConstants): boolean =>
  (BLOCK_X ?? BLOCK_Y) !== undefined;

/** What the source of a user's own kernel says goes before the controls. */
export function launchOf(
  domain: Domain,
  params: LaunchParams,
  { BLOCK_X, BLOCK_Y, ITEMS_X, ITEMS_Y }: LaunchConstants = {},
): Launch {
  const block: Pair = setsBlock({ BLOCK_X, BLOCK_Y }) ? [BLOCK_X ?? 1, BLOCK_Y ?? 1] : params.block;
  const items: Pair = [
    ITEMS_X ?? block[0],
    ITEMS_Y ?? (domain.kind === 'list' && ITEMS_X ? 1 : block[1]),
  ];
  return { block, grid: params.grid === 'auto' ? autoGrid(domain, items) : params.grid };
}

export interface Coverage {
  threads: number;
  /** Items that no thread gets. */
  missed: number;
  /** Threads that get no item. */
  surplus: number;
}

export function coverageOf(domain: Domain, { block, grid }: Launch): Coverage {
  const threads = area(block) * area(grid);
  const covered =
    domain.kind === 'list'
      ? Math.min(threads, domain.length)
      : Math.min(block[0] * grid[0], domain.cols) * Math.min(block[1] * grid[1], domain.rows);
  return { threads, missed: itemsIn(domain) - covered, surplus: threads - covered };
}

/** How far past a matrix's last cell the last thread's index lands. */
export function cellsPastEnd(domain: Domain, { block, grid }: Launch): number {
  if (domain.kind === 'list')
    return domain.of === 'cell' ? coverageOf(domain, { block, grid }).surplus : 0;
  const last = (block[1] * grid[1] - 1) * domain.cols + block[0] * grid[0];
  return Math.max(0, last - itemsIn(domain));
}
