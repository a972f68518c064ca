/** What ends a launch on the emulator before its time. */
import { count, duration } from '../base/format';
import type { KernelFault, Replay } from '../model/facts';
import type { Finding } from '../model/run';
import { capitalised, involving, onLine, threadAndBlock } from './naming';
import type { FindingCode } from '../model/finding-codes';

const limitOf = ({ blockLimitMs, blockLimitSteps }: Replay): string =>
  blockLimitSteps
    ? `its block had run ${count(blockLimitSteps)} instructions`
    : `${duration(blockLimitMs, 'round')} of replay`;

function findingOf(replay: Replay, { kind, actor, detail }: KernelFault): Finding | undefined {
  const who = capitalised(threadAndBlock(replay, actor));
  const error = (code: FindingCode, action: string, message: string): Finding => ({
    code,
    severity: 'error',
    message,
    ...involving([[actor, action]]),
  });
  switch (kind) {
    case 'timeout':
      return error(
        'kernel-timeout',
        'is still running',
        `${who} was still running${onLine(actor)} after ${limitOf(replay)}. Look for a loop that never ends, or a wait for something that never comes. If it is only slow, raise the budget.`,
      );
    case 'stack-overflow':
      return error(
        'stack-overflow',
        'runs out of stack',
        `${who} ran out of stack${onLine(actor)}. Look for recursion that never stops, or a very large local array.`,
      );
    case 'assertion':
      return error(
        'assertion-failed',
        'stops the kernel',
        detail
          ? `${who} failed the assertion ${detail}${onLine(actor)}, which stops the kernel.`
          : `${who} stopped the kernel${onLine(actor)}, by a trap or a call through a bad pointer.`,
      );
    case 'unsupported':
      return {
        ...involving([[actor, `uses ${detail}`]]),
        code: 'unsupported',
        severity: 'note',
        message: `The kernel uses ${detail}${onLine(actor)}, which the emulator lacks. So it runs only on a GPU, where hazards past that point are not looked for.`,
      };
    default:
      return undefined;
  }
}

export const endingOf = (replay: Replay): Finding | undefined =>
  replay.facts.faults.flatMap((fault) => findingOf(replay, fault) ?? [])[0];
