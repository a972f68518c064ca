/** What can be said of a simple kernel's launch before it runs. */
import { type Domain } from '../model/problems/problem';
import { count, percent, plural, shape } from '../base/format';
import type { Gpu } from '../model/machine';
import type { Pair } from '../base/params/param';
import type { LaunchParams } from '../model/problems/standard-params';
import type { Finding, Kernel, Launch } from '../model/run';
import { area, autoGrid, coverageOf, WARP_SIZE } from '../model/geometry';

/** What every CUDA GPU allows. */
export const COMMON_LIMITS = { maxThreadsPerBlock: 1024, maxGrid: [2 ** 31 - 1, 65_535] as Pair };

export interface LaunchCase {
  domain: Domain;
  params: LaunchParams;
  launch: Launch;
  gpu?: Gpu;
  kernel?: Kernel;
  /** The user's own kernel may do any number of items a thread, and runs as one launch. */
  isOwn?: boolean;
  /** Its source sets the block, and so the control does not. */
  ownsBlock?: boolean;
}

const useBlock = (block: Pair): Finding['fix'] => ({
  label: `Use ${shape(block)}`,
  params: { block, grid: 'auto' },
});
const FIX_GRID: Finding['fix'] = { label: 'Fix grid', params: { grid: 'auto' } };
const FIX_GUARD: Finding['fix'] = { label: 'Add the check', params: { guard: true } };

/** The nearest block of whole warps with at most `most` threads. */
function soundBlock([x, y]: Pair, most: number): Pair {
  const widest = y > 1 ? Math.min(most, 256) : most;
  const narrow = y > 1 && x < WARP_SIZE;
  const width = narrow
    ? 2 ** Math.ceil(Math.log2(x))
    : Math.min(Math.ceil(x / WARP_SIZE) * WARP_SIZE, widest);
  const rowsPerWarp = Math.max(1, WARP_SIZE / width);
  return [width, Math.min(Math.ceil(y / rowsPerWarp) * rowsPerWarp, Math.floor(most / width))];
}

function blockTooLarge({ launch: { block }, gpu, kernel }: LaunchCase): Finding | undefined {
  const limit = (gpu ?? COMMON_LIMITS).maxThreadsPerBlock;
  const most = Math.min(limit, kernel?.maxThreadsPerBlock ?? limit);
  if (area(block) <= most) return undefined;
  const reason =
    kernel && most < limit
      ? `At ${kernel.registers} registers a thread, the largest block of this kernel that fits has ${count(most)}.`
      : `The limit is ${count(limit)}, so CUDA would refuse the launch.`;
  return {
    code: 'block-too-large',
    severity: 'error',
    param: 'block',
    message: `A block of ${shape(block)} has ${count(area(block))} threads. ${reason}`,
    fix: useBlock(soundBlock(block, most)),
  };
}

function gridTooLarge({ params, launch: { grid }, gpu, isOwn }: LaunchCase): Finding | undefined {
  const [widest, tallest] = (gpu ?? COMMON_LIMITS).maxGrid;
  if ((params.grid === 'auto' && !isOwn) || (grid[0] <= widest && grid[1] <= tallest))
    return undefined;
  const [blocks, way, limit] =
    grid[0] > widest ? [grid[0], 'wide', widest] : [grid[1], 'tall', tallest];
  return {
    code: 'grid-too-large',
    severity: 'error',
    param: 'grid',
    message: `The grid is ${count(blocks)} blocks ${way}, and one launch allows ${count(limit)}. ${isOwn ? 'Give each block more to do.' : 'An auto grid runs as several launches.'}`,
    ...(!isOwn && { fix: FIX_GRID }),
  };
}

/** `tense` is "will be" for a prediction, and "were" for what verification counted. */
export function gridTooSmall(
  domain: Domain,
  launch: Launch,
  missed: number,
  tense: 'will be' | 'were',
): Finding {
  const { block, grid } = launch;
  const verb = tense === 'will be' ? 'will never be' : `${missed === 1 ? 'was' : 'were'} never`;
  const reach =
    domain.kind === 'list'
      ? `${plural(missed, domain.of)} ${verb} ${domain.of === 'sample' ? 'drawn' : 'reached'}: the grid has ${plural(area(block) * area(grid), 'thread')} for ${count(domain.length)}.`
      : `${plural(missed, 'cell')} ${verb} written: the grid reaches ${count(Math.min(block[0] * grid[0], domain.cols))} of ${plural(domain.cols, 'column')} and ${count(Math.min(block[1] * grid[1], domain.rows))} of ${plural(domain.rows, 'row')}.`;
  return {
    code: 'grid-too-small',
    severity: 'error',
    param: 'grid',
    message: `${reach} It takes ${shape(autoGrid(domain, block))} blocks.`,
    fix: FIX_GRID,
  };
}

export const extraSamples = (message: string): Finding => ({
  code: 'extra-samples',
  severity: 'error',
  param: 'guard',
  message,
  fix: FIX_GUARD,
});

export const outOfBounds = (message: string, guarded = false): Finding => ({
  code: 'out-of-bounds',
  severity: 'error',
  message,
  ...(!guarded && { param: 'guard', fix: FIX_GUARD }),
});

function coverageFindings({ domain, launch, params }: LaunchCase): Finding[] {
  const { missed, surplus, threads } = coverageOf(domain, launch);
  const findings = missed > 0 ? [gridTooSmall(domain, launch, missed, 'will be')] : [];
  if (surplus === 0 || params.guard !== false) return findings;
  const unchecked = `Nothing stops the ${plural(surplus, 'surplus thread')} of ${count(threads)}`;
  return findings.concat(
    domain.kind === 'list' && domain.of === 'sample'
      ? extraSamples(
          `${unchecked} from adding hits to a total that is divided by ${count(domain.length)}.`,
        )
      : outOfBounds(
          `${unchecked} from using indices outside the ${domain.kind === 'list' ? 'array' : 'matrix'}.`,
        ),
  );
}

const warpsIn = (block: Pair): number => Math.ceil(area(block) / WARP_SIZE);
const warpsOf = ({ block, grid }: Launch): number => warpsIn(block) * area(grid);

/**
 * Advice offers a block only if its launch `isBetter`, and is sure to be right. That is never sure
 * of the user's own kernel, which may count on the block that it has.
 */
function adviseBlock(
  given: LaunchCase,
  block: Pair,
  isBetter: (launch: Launch) => boolean,
): Pick<Finding, 'fix'> {
  const launch = { block, grid: autoGrid(given.domain, block) };
  const isRight = !given.isOwn && coverageFindings({ ...given, launch }).length === 0;
  return isRight && isBetter(launch) ? { fix: useBlock(block) } : {};
}

function partialWarp(given: LaunchCase): Finding | undefined {
  const { launch, kernel } = given;
  const [threads, lanes] = [area(launch.block), warpsIn(launch.block) * WARP_SIZE];
  if (lanes === threads) return undefined;
  const most = kernel?.maxThreadsPerBlock ?? COMMON_LIMITS.maxThreadsPerBlock;
  return {
    code: 'partial-warp',
    severity: 'note',
    param: 'block',
    message: `Threads run in warps of 32, so a block of ${count(threads)} leaves ${percent(1 - threads / lanes)} of its ${count(lanes)} lanes idle.`,
    // Whole warps are no gain if more of their lanes then hang over the data's edge.
    ...adviseBlock(
      given,
      soundBlock(launch.block, most),
      (next) => warpsOf(next) < warpsOf(launch),
    ),
  };
}

function idleSms(given: LaunchCase): Finding | undefined {
  const { launch, gpu } = given;
  const blocks = area(launch.grid);
  if (!gpu || blocks >= gpu.sms) return undefined;
  const fillsSms = (next: Launch) => area(next.grid) >= gpu.sms && warpsOf(next) <= warpsOf(launch);
  return {
    code: 'idle-sms',
    severity: 'note',
    param: 'grid',
    message: `A block runs on one SM, so with ${plural(blocks, 'block')}, ${gpu.sms - blocks} of the ${gpu.sms} SMs have nothing to do.`,
    ...adviseBlock(given, [2 * WARP_SIZE, 1], fillsSms),
  };
}

/** A fix works through the controls, so it cannot change a block that the source sets. */
function present({ ownsBlock }: LaunchCase, ...findings: (Finding | undefined)[]): Finding[] {
  return findings
    .filter((each) => each !== undefined)
    .map((finding) => {
      if (!ownsBlock || !finding.fix?.params.block) return finding;
      const { code, severity, param, message } = finding;
      return {
        code,
        severity,
        param,
        message: `${message} BLOCK_X and BLOCK_Y in the source set the block.`,
      };
    });
}

/** Why CUDA would not accept the launch. */
export const launchRefusals = (launch: LaunchCase): Finding[] =>
  present(launch, blockTooLarge(launch), gridTooLarge(launch));

/** What will go wrong or be wasted. None of it stops a run: a mistake is worth seeing. */
export const launchWarnings = (launch: LaunchCase): Finding[] => [
  ...(launch.isOwn ? [] : coverageFindings(launch)),
  ...present(launch, partialWarp(launch), idleSms(launch)),
];
