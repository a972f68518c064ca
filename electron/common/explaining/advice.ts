/** What makes a right kernel slow. Each is said only if it is a fair share of the whole kernel's cost. */
import { sum } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import { count, percent, times } from '../base/format';
import { isOfProblem, type LineCounts, type Replay } from '../model/facts';
import { coverageOf, WARP_SIZE } from '../model/geometry';
import type { Finding } from '../model/run';
import { isUsersLine, linesInWords, sentences, symbolOf, usersLines } from './naming';
import { nextStep } from './next-step';
import type { FindingCode } from '../model/finding-codes';

/** Waste in memory counts from this share of all that kind of traffic. */
const TELLING_TRAFFIC = 0.2;
/** Rows that start within a sector, or a small 2D block, waste fewer sectors an access than this. */
const TELLING_SECTORS = 3;
/** Slow instructions count from this share of all. */
const TELLING_INSTRUCTIONS = 0.05;
const FEWEST_BUSY_LANES = 0.6;
/** Less is let pass of a branch in a loop that parts every warp at most of its turns. */
const FEWEST_BUSY_LANES_IN_LOOP = 0.85;
const MOST_LINES = 4;
const MOST_PRINTED_BYTES = 16 * 1024;

type Measure = (line: LineCounts) => number;

const total = ({ facts }: Replay, measure: Measure): number => sum(facts.costs.map(measure));
const instructionsOf = (replay: Replay): number => total(replay, (line) => line.instructions);
const mean = (amount: number, among: number): string => String(Number((amount / among).toFixed(1)));

/** Speaks of the lines that waste the most, if together they waste `enough`. */
function advise(
  code: FindingCode,
  { facts }: Replay,
  [wasteOf, enough]: [Measure, number],
  explain: (worst: LineCounts, waste: number) => string,
): Finding | undefined {
  const guilty = facts.costs
    .filter((line) => isUsersLine(line) && wasteOf(line) > 0)
    .sort((a, b) => wasteOf(b) - wasteOf(a));
  const [worst] = guilty;
  const waste = sum(guilty.map(wasteOf));
  if (!worst || waste < enough) return undefined;
  const lines = guilty
    .filter((line) => wasteOf(line) >= wasteOf(worst) / 4)
    .slice(0, MOST_LINES)
    .map(({ line }) => line);
  const more = lines.length > 1 && `See also ${linesInWords(lines.slice(1))}.`;
  return { code, severity: 'note', message: sentences(explain(worst, waste), more), lines };
}

const arrayOn = (replay: Replay, { costliestName }: LineCounts, otherwise: string): string =>
  symbolOf(replay, costliestName).name || otherwise;

function uncoalesced(replay: Replay): Finding | undefined {
  const wasteOf: Measure = ({ sectors, idealSectors, globalAccesses }) =>
    sectors >= 2 * idealSectors && sectors - idealSectors >= TELLING_SECTORS * globalAccesses
      ? sectors - idealSectors
      : 0;
  const enough = TELLING_TRAFFIC * total(replay, (line) => line.sectors);
  return advise(
    'uncoalesced-access',
    replay,
    [wasteOf, enough],
    (line) =>
      `On line ${line.line}, the threads of a warp reach far apart in ${arrayOn(replay, line, 'global memory')}. Memory comes in sectors of 32 bytes, and each access moves ${mean(line.sectors, line.globalAccesses)} where ${mean(line.idealSectors, line.globalAccesses)} would do: ${times(line.sectors / line.idealSectors, 'round')} the traffic. ${line.atomicLanes > 0 ? 'If the data chooses the cells, add up in shared memory first. Otherwise let' : 'Let'} threadIdx.x run along a row, so that neighbouring threads use neighbouring cells.`,
  );
}

function bankConflicts(replay: Replay): Finding | undefined {
  const enough = TELLING_TRAFFIC * total(replay, (line) => line.wavefronts);
  return advise('bank-conflicts', replay, [(line) => line.conflicts, enough], (line) => {
    const { dimensions, elementBytes } = symbolOf(replay, line.costliestName);
    const name = arrayOn(replay, line, 'shared memory');
    // Rows must stay aligned for the widest access, such as that of a float4.
    const widths = replay.facts.steps
      .filter((step) => step.name === line.costliestName)
      .map(({ accessBytes }) => accessBytes);
    const padding = Math.ceil(Math.max(elementBytes, ...widths) / elementBytes);
    const padded = dimensions.map(
      (size, at) => `[${size + (at === dimensions.length - 1 ? padding : 0)}]`,
    );
    const remedy =
      dimensions.length > 1
        ? `Pad each row by ${padding > 1 ? `${padding} elements` : 'one element'}, as in ${name}${padded.join('')}, or let threadIdx.x run along a row.`
        : 'Let neighbouring threads use neighbouring elements, or leave one unused after every 32. Where the data chooses the element, only a copy for each lane helps.';
    return `On line ${line.line}, threads of a warp want different words of ${name} from the same one of shared memory's 32 banks, and must take turns: on average ${mean(line.wavefronts, line.sharedAccesses)} for each access, where ${mean(line.wavefronts - line.conflicts, line.sharedAccesses)} would do. ${remedy}`;
  });
}

const threadsInBlock = ({ launch }: Replay): number => launch.block.reduce((a, b) => a * b);

/** Lanes that the launch itself leaves without work are not the branches' doing. */
function lanesWithWork(replay: Replay): number {
  const inBlock = threadsInBlock(replay);
  const lanes = inBlock / Math.ceil(inBlock / WARP_SIZE);
  // A program does not say how much work it has. Its surplus threads count as if at the grid's end.
  if (!isOfProblem(replay)) return lanes * (1 - 1 / replay.launch.grid.reduce((a, b) => a * b));
  const { threads, surplus } = coverageOf(problemOf(replay).domain(replay.params), replay.launch);
  return lanes * (1 - surplus / threads);
}

function divergence(replay: Replay): Finding | undefined {
  const busy = total(replay, (line) => line.activeLanes) / instructionsOf(replay);
  const warps = (replay.facts.blocksAnalysed * threadsInBlock(replay)) / WARP_SIZE;
  const keepsParting = replay.facts.costs.some(
    ({ branches, divergentBranches }) =>
      2 * divergentBranches > branches && divergentBranches > 2 * warps,
  );
  const fewest = keepsParting ? FEWEST_BUSY_LANES_IN_LOOP : FEWEST_BUSY_LANES;
  if (!(busy < fewest * lanesWithWork(replay))) return undefined;
  return advise(
    'divergent-branch',
    replay,
    [(line) => line.divergentBranches, 1],
    (line) =>
      `On line ${line.line}, the threads of a warp go different ways at a branch. A warp runs one way after the other, so over the whole kernel only ${mean(busy, 1)} of its 32 lanes are busy. Let neighbouring threads take the same way.`,
  );
}

const contention = (replay: Replay): Finding | undefined =>
  advise(
    'atomic-contention',
    replay,
    [(line) => line.collidingAtomicLanes, TELLING_INSTRUCTIONS * instructionsOf(replay)],
    (line) =>
      `On line ${line.line}, ${percent(line.collidingAtomicLanes / line.atomicLanes)} of the ${count(line.atomicLanes)} atomic operations that were counted go to an address that another thread of the warp wants too, and such operations queue. Add up within the warp or the block first, and let one thread make the atomic call.`,
  );

const doubles = (replay: Replay): Finding | undefined =>
  replay.hasDoubleData
    ? undefined
    : advise(
        'double-precision',
        replay,
        [(line) => line.doubleInstructions, TELLING_INSTRUCTIONS * instructionsOf(replay)],
        (line, waste) =>
          `Line ${line.line} computes in double, and ${percent(waste / instructionsOf(replay))} of the kernel's instructions do. Most cards do that 32 or 64 times more slowly than float. A number such as 0.1 is a double: if float is enough, write 0.1f.`,
      );

const localMemory = (replay: Replay): Finding | undefined =>
  advise(
    'local-memory',
    replay,
    [
      ({ line, localAccesses }) => (replay.localMemoryLines.includes(line) ? localAccesses : 0),
      TELLING_INSTRUCTIONS * instructionsOf(replay),
    ],
    (line, waste) =>
      `Line ${line.line} uses an array that cannot stay in registers, so ${percent(waste / instructionsOf(replay))} of the kernel's instructions go to local memory, which is as far away as global memory. Index it only by constants, as in a loop of fixed length under #pragma unroll, or move it to shared memory.`,
  );

export function flood({ facts, outline }: Replay): Finding | undefined {
  if (new TextEncoder().encode(facts.printed).length < MOST_PRINTED_BYTES) return undefined;
  const lines = [...new Set(usersLines(outline.prints))];
  return {
    code: 'printed-too-much',
    severity: 'note',
    message: `Every thread that comes to printf${lines.length > 0 ? ` on ${linesInWords(lines)}` : ''} prints, and only the first 16 KiB are kept. Choose one thread, as in "if (blockIdx.x == 0 && threadIdx.x == 0)".`,
    ...(lines.length > 0 && { lines }),
  };
}

export const adviceOn = (replay: Replay): Finding[] =>
  [uncoalesced, bankConflicts, divergence, contention, doubles, localMemory, nextStep].flatMap(
    (adviser) => adviser(replay) ?? [],
  );
