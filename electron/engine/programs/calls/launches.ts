/** A launch: refused, or run at once and noted as work that the host has yet to wait for. */
import { count, plural } from '#common/base/format';
import { isHostVisible } from '#common/programs/buffers';
import { isError } from '#common/judging/allowing';
import type { Triple } from '#common/model/facts';
import type { ProgramLaunch } from '#common/model/program-run';
import { refusalOf, volume } from '#common/programs/device';
import { findingAt, onLineOf } from '#common/programs/story';
import type { Work } from '#common/programs/streams';
import {
  bufferOf,
  emulate,
  instructionsIn,
  pointersIn,
  writes,
  type Asked,
  type Emulated,
} from '../emulate-launch';
import { CallFailed, Stopped, type Call, type Execution, type Handler } from '../execution';
import { copyManagedVariables, kernelAt } from './kernels';
import { notFinite } from '../not-finite';
import { oddInputs } from '../odd-inputs';

/** Each takes up to a few hundred kilobytes of a snapshot. */
const MOST_WITH_WARPS = 24;

async function askedBy(run: Execution, { args, payload, place }: Call): Promise<Asked> {
  const kernel = await kernelAt(run, args[0]);
  const tripleAt = (index: number) =>
    args.slice(index, index + 3).map((side) => side >>> 0) as Triple;
  const sharedBytes = (args[7] ?? 0) < 0 ? 2 ** 64 : (args[7] ?? 0);
  let end = 0;
  const values = kernel.loaded.parameterBytes.map((bytes) =>
    Uint8Array.from(payload.subarray(end, (end += bytes))),
  );
  const shape = { grid: tripleAt(1), block: tripleAt(4), sharedBytes };
  return { kernel, shape, isCooperative: args[9] === 1, values, place };
}

function noteUses(
  run: Execution,
  call: Call,
  asked: Asked,
  { outcome, verdict }: Emulated,
  launch: ProgramLaunch,
  work: Work,
): void {
  const pointers = pointersIn(asked);
  for (const use of outcome.uses) {
    const buffer = bufferOf(run, use);
    const spans = [
      ['read', use.loaded],
      ['write', use.stored],
      ['atomic', use.updated],
    ] as const;
    for (const [kind, span] of spans)
      if (span)
        run.use(call, {
          buffer,
          kind,
          span,
          isDense: false,
          work,
          what: `the launch of ${launch.kernel}`,
        });
    if (writes(use)) {
      const [begin, end] = use.stored ?? use.updated ?? [0, 0];
      const { kernel } = launch;
      buffer.writtenBy = { place: call.place, kernel, shape: asked.shape, bytes: end - begin };
      buffer.fetched = undefined;
      run.hasShownResults ||= isHostVisible(buffer);
    }
    buffer.hasPadding ||= writes(use) && verdict.storesPadding;
    if (writes(use) && verdict.latent.length > 0 && !run.latent.has(buffer)) {
      // Where the values came from another kernel, that one's read is the cause.
      const [inherited] = outcome.uses.flatMap((each) =>
        each.loaded ? (run.latent.get(bufferOf(run, each)) ?? []) : [],
      );
      run.latent.set(
        buffer,
        inherited
          ? [inherited]
          : verdict.latent.map((finding) => ({ finding, launch: launch.number })),
      );
    }
    const parameter = pointers.find(({ address }) => run.buffers.at(address) === buffer)?.name;
    if (run.pictures?.shows(buffer))
      launch.buffers.push({
        buffer: buffer.number,
        parameter,
        reads: Boolean(use.loaded ?? use.updated),
        writes: writes(use),
      });
  }
}

function noteCosts(
  run: Execution,
  { kernel, shape }: Asked,
  { outcome, verdict }: Emulated,
  launch: ProgramLaunch,
): void {
  const key = JSON.stringify(shape);
  const first = kernel.shapes.get(key)?.first ?? launch;
  kernel.shapes.set(key, {
    first,
    blockInstructions: instructionsIn(outcome) / Math.max(1, outcome.facts.blocksAnalysed),
  });
  launch.costs = verdict.costs;
  run.story.addCosts(verdict.costs);
  if (first !== launch) launch.like = first.number;
  else if (run.story.launches.filter(({ warps }) => warps).length < MOST_WITH_WARPS)
    launch.warps = verdict.warps;
}

/** Throws where the rest of the program would run on results that are not there. */
function conclude(
  run: Execution,
  call: Call,
  { outcome, verdict, isTooLarge }: Emulated,
  launch: ProgramLaunch,
): void {
  const blocks = volume(launch.grid);
  const some = `${count(outcome.facts.blocksAnalysed)} of its ${plural(blocks, 'block')}`;
  const partial = (story: string) =>
    findingAt(
      'note',
      'partial-replay',
      `The launch of ${launch.kernel}${onLineOf(call.place)} ${story}`,
      call.place,
    );
  for (const finding of verdict.findings) run.report(call, finding);
  const isWrong = call.step.findings.some(
    (index) => run.story.findings[index]?.severity === 'error',
  );
  const { ending } = verdict;
  launch.status =
    ending && isError(ending)
      ? 'failed'
      : isWrong
        ? 'wrong'
        : ending
          ? 'unavailable'
          : isTooLarge
            ? 'skipped'
            : 'ok';
  if (ending && !verdict.sticky) throw new Stopped(isError(ending) ? 'failed' : 'unavailable');
  if (ending) return;
  if (isTooLarge)
    throw new Stopped(
      'skipped',
      partial(
        `is too large to replay whole, so only ${some} were looked at, and the program was stopped there. Use a smaller size, or raise the budget.`,
      ),
    );
  if (outcome.facts.blocksAnalysed < blocks)
    run.report(
      call,
      partial(
        `ran whole, but races in shared memory, unwritten values and costs were looked for in only ${some}. At a smaller size, all are.`,
      ),
    );
}

const launchKernel: Handler = async (run, call) => {
  const asked = await askedBy(run, call);
  const {
    kernel: { loaded },
    shape,
    place,
  } = asked;
  const { step } = call;
  Object.assign(step, { kind: 'launch', call: loaded.name });
  const stream = run.streamOf(call, call.args[8]);
  const launch = run.story.addLaunch({
    kernel: loaded.name,
    ...place,
    ...shape,
    stream: step.stream,
    status: 'skipped',
    findings: step.findings,
    buffers: [],
  });
  step.launch = launch.number;

  const refusal = refusalOf(shape, loaded.outline, loaded.allowedSharedBytes);
  if (refusal) {
    launch.status = 'refused';
    const message = `CUDA refuses the launch of ${loaded.name}${onLineOf(place)}, so the kernel never runs: ${refusal.reason}`;
    throw new CallFailed(refusal.error, findingAt('error', refusal.code, message, place));
  }
  const work = run.streams.enqueue(stream);
  if (run.sticky) return;

  const emulated = await emulate(run, asked);
  const {
    outcome: { facts },
    verdict,
  } = emulated;
  for (const finding of await oddInputs(run, asked, emulated.outcome.uses))
    run.report(call, finding);
  noteUses(run, call, asked, emulated, launch, work);
  emulated.remember();
  const oddity = emulated.isTooLarge ? undefined : await notFinite(run, asked, emulated.outcome);
  if (oddity) run.report(call, oddity);
  noteCosts(run, asked, emulated, launch);
  run.hasShownResults ||= facts.printed !== '';
  if (facts.printed) run.unprinted.push({ work, text: facts.printed, place });
  if (verdict.sticky) run.sticky = { error: verdict.sticky, work };
  if (run.stopwatch) run.stopwatch.launch = { work, name: loaded.name, place };
  copyManagedVariables(run, 'copyOut');
  if (!emulated.isTooLarge && (await run.pictures?.afterLaunch(launch, run.buffers)) === false)
    throw new Stopped('cancelled');
  conclude(run, call, emulated, launch);
};

export const launchCalls: Record<string, Handler> = { cudaLaunchKernel: launchKernel };
