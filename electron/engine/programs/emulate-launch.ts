/** Runs one launch of a program on the emulator, and puts its facts into the program's own words. */
import { sum } from '#common/base/collections';
import type { Replay } from '#common/model/facts';
import { CELL_BYTES, MOST_KEPT_OUTPUT, type Place } from '#common/model/program-run';
import type { PtxSymbol } from '#common/model/replayable';
import {
  FEWEST_SAMPLED_BLOCKS,
  FIRST_BLOCK,
  type ReplayScope,
} from '#common/planning/replay-scope';
import { isHostVisible, nameOf, type Buffer } from '#common/programs/buffers';
import { volume, type LaunchShape } from '#common/programs/device';
import { scopeOfLaunch } from '#common/programs/launch-scope';
import { howToFill, judgeLaunch, type LaunchVerdict } from '#common/programs/launch-verdict';
import { rowBytesSeen } from '#common/programs/layout';
import type { Execution } from './execution';
import type { Kernel, LoadedKernel } from './kernel';
import type { BufferUse, LaunchOutcome } from './program-addon';

export interface Asked {
  kernel: Kernel & { loaded: LoadedKernel };
  shape: LaunchShape;
  /** By cudaLaunchCooperativeKernel, which grid.sync() needs. */
  isCooperative?: boolean;
  /** The bytes of each argument. */
  values: Uint8Array[];
  place: Place;
}

export interface Emulated {
  outcome: LaunchOutcome;
  verdict: LaunchVerdict;
  /** Only some of its blocks ran, and those left no trace. */
  isTooLarge?: boolean;
}

export const writes = ({ stored, updated }: BufferUse): boolean => Boolean(stored ?? updated);
export const bufferOf = (run: Execution, { buffer }: BufferUse): Buffer =>
  run.buffers.at(buffer) as Buffer;
export const instructionsIn = ({ facts }: LaunchOutcome): number =>
  sum(facts.costs.map(({ instructions }) => instructions));

/** The arguments that could be pointers. */
export const pointersIn = ({ kernel: { loaded }, values }: Asked) =>
  values.flatMap((value, index) => {
    if (value.length !== 8) return [];
    const address = Number(new DataView(value.buffer, value.byteOffset).getBigUint64(0, true));
    return [
      {
        name: loaded.parameters[index] || `parameter ${index + 1}`,
        address,
        type: loaded.cellTypes[index],
      },
    ];
  });

function learnLayouts(run: Execution, asked: Asked, { uses, facts }: LaunchOutcome): void {
  for (const { address, name, type } of pointersIn(asked)) {
    const buffer = run.buffers.at(address);
    if (!buffer) continue;
    buffer.name ??= name;
    if (type) Object.assign(buffer.layout, { type, cellBytes: CELL_BYTES[type] });
  }
  for (const use of uses) {
    const { layout } = bufferOf(run, use);
    const steps = facts.steps.filter(({ name }) => name === String(use.buffer));
    // Sixteen bytes at once are four cells.
    layout.cellBytes ??= use.narrowest > 8 ? 4 : use.narrowest;
    layout.rowBytes ??= rowBytesSeen(steps, asked.shape.block);
    layout.cols ??= volume(asked.shape.block) >= 32 ? volume(asked.shape.block) : undefined;
  }
}

/** A buffer goes by the parameter that points to its start, so that an index is the kernel's own. */
function symbolsOf(
  run: Execution,
  asked: Asked,
  { uses, facts }: LaunchOutcome,
): Record<string, PtxSymbol> {
  const { code, module } = asked.kernel;
  const symbols = { ...code.symbols };
  const pointers = pointersIn(asked);
  for (const address of [
    ...uses.map(({ buffer }) => buffer),
    ...facts.faults.map(({ location }) => Number(location?.name)),
  ]) {
    const buffer = address ? run.buffers.at(address) : undefined;
    if (!buffer) continue;
    const name = pointers.find((pointer) => pointer.address === address)?.name ?? nameOf(buffer);
    symbols[address] = {
      name,
      elementBytes: buffer.layout.cellBytes ?? 4,
      dimensions: [0],
      howToFill: howToFill(buffer),
    };
  }
  for (const [name, { address }] of run.variables[module] ?? [])
    if (code.symbols[name]) symbols[address] = code.symbols[name];
  return symbols;
}

function judged(run: Execution, asked: Asked, outcome: LaunchOutcome): Emulated {
  const {
    kernel: { code, loaded },
    shape,
    place,
  } = asked;
  learnLayouts(run, asked, outcome);
  const replay: Replay = {
    launch: shape,
    outline: loaded.outline,
    facts: outcome.facts,
    symbols: symbolsOf(run, asked, outcome),
    localMemoryLines: code.localMemoryLines,
    hasDoubleData: outcome.uses.some((use) => {
      // Without a type it may be a struct of doubles.
      const { type } = bufferOf(run, use).layout;
      return type ? type === 'float64' : use.narrowest >= 8;
    }),
    ...run.blockLimits,
  };
  const { buffers, hasSeveralFiles } = run;
  const writesForHost = outcome.uses.some(
    (use) => writes(use) && isHostVisible(bufferOf(run, use)),
  );
  return {
    outcome,
    verdict: judgeLaunch({
      replay,
      code,
      place,
      buffers,
      pointers: pointersIn(asked),
      variables: run.symbols,
      writesForHost,
      hasSeveralFiles,
    }),
  };
}

async function emulateAnew(run: Execution, asked: Asked): Promise<Emulated> {
  const { kernel, shape, values } = asked;
  const { budgetSeconds } = run.options;
  const pass = (scope: ReplayScope): Promise<LaunchOutcome> =>
    run.addon.launchKernel({
      ...shape,
      module: kernel.module,
      kernel: kernel.entry,
      arguments: values,
      isCooperative: asked.isCooperative,
      scope: { ...scope, ...run.blockLimits },
      mostPrintedBytes: MOST_KEPT_OUTPUT,
    });
  if (volume(shape.grid) <= FEWEST_SAMPLED_BLOCKS)
    return judged(run, asked, await pass({ skipsOthers: false }));

  const earlier = kernel.shapes.get(JSON.stringify(shape));
  const first = earlier ? undefined : await pass(FIRST_BLOCK);
  if (first?.stopped) return judged(run, asked, first);
  const blockInstructions = first ? instructionsIn(first) : (earlier?.blockInstructions ?? 0);
  const scope = scopeOfLaunch({
    grid: shape.grid,
    blockInstructions,
    analysedSoFar: run.analysed,
    isRepeat: !first,
    budgetSeconds,
  });
  const outcome = await pass(scope);
  run.analysed += instructionsIn(outcome);
  return { ...judged(run, asked, outcome), isTooLarge: scope.skipsOthers };
}

/** A loop that times a kernel launches it again and again to the same effect, so it runs only once. */
export async function emulate(
  run: Execution,
  asked: Asked,
): Promise<Emulated & { remember(): void }> {
  const { kernel, shape, values } = asked;
  const key = JSON.stringify([shape, values.map(String)]);
  const known = kernel.repeatable;
  const isSame =
    known?.key === key &&
    known.versions.every(([buffer, version]) => buffer.version === version && !buffer.freedAt);
  const emulated = isSame ? known : await emulateAnew(run, asked);
  const { uses } = emulated.outcome;
  const isRepeatable = uses.every(
    (use) => !use.updated && !(use.loaded && use.stored) && !isHostVisible(bufferOf(run, use)),
  );
  return {
    ...emulated,
    // Once the launch's own writes have been counted.
    remember() {
      const versions = uses.map((use): [Buffer, number] => [
        bufferOf(run, use),
        bufferOf(run, use).version,
      ]);
      kernel.repeatable = isRepeatable
        ? { key, versions, outcome: emulated.outcome, verdict: emulated.verdict }
        : undefined;
    },
  };
}
