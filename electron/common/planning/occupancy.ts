import { leastBy } from '../base/collections';
import type { Gpu } from '../model/machine';
import type { Kernel, Launch } from '../model/run';
import { area, WARP_SIZE } from '../model/geometry';

/** An SM's registers are split among its schedulers, and handed to warps 256 at a time. */
const schedulersOf = ({ major, minor }: Gpu): number => (major === 6 && minor === 0 ? 2 : 4);
const REGISTER_GRAIN = 256;
const sharedGrainOf = ({ major }: Gpu): number => (major < 8 ? 256 : 128);

export interface Occupancy {
  blocksPerSm: number;
  /** Resident warps, as a share of those that an SM can hold. */
  share: number;
  limit: 'threads' | 'blocks' | 'registers' | 'shared memory';
  /** How many times the grid fills every SM. */
  waves: number;
}

const roundUp = (value: number, grain: number): number => Math.ceil(value / grain) * grain;

export function occupancyOf(gpu: Gpu, kernel: Kernel, { block, grid }: Launch): Occupancy {
  const warps = Math.ceil(area(block) / WARP_SIZE);
  const mostWarps = gpu.maxThreadsPerSm / WARP_SIZE;
  const registersPerWarp = roundUp(kernel.registers * WARP_SIZE, REGISTER_GRAIN);
  const schedulers = schedulersOf(gpu);
  const warpsByRegisters =
    Math.floor(gpu.registersPerSm / schedulers / registersPerWarp) * schedulers;
  const sharedPerBlock = roundUp(
    kernel.sharedBytes + gpu.reservedSharedBytesPerBlock,
    sharedGrainOf(gpu),
  );

  const limits: [Occupancy['limit'], number][] = [
    ['threads', Math.floor(mostWarps / warps)],
    ['blocks', gpu.maxBlocksPerSm],
    ['registers', Math.floor(warpsByRegisters / warps)],
    ['shared memory', Math.floor(gpu.sharedBytesPerSm / sharedPerBlock)],
  ];
  const [limit, blocksPerSm] = leastBy(limits, ([, blocks]) => blocks) ?? ['threads', 0];
  return {
    blocksPerSm,
    share: (blocksPerSm * warps) / mostWarps,
    limit,
    waves: area(grid) / (blocksPerSm * gpu.sms),
  };
}
