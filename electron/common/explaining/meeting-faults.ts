/** Threads that should have met at a barrier or a shuffle, and did not. */
import type { KernelFault, Replay } from '../model/facts';
import { WARP_SIZE } from '../model/geometry';
import type { Finding } from '../model/run';
import { capitalised, involving, onLine, rankOf, threadAndBlock, threadName } from './naming';

export function barrierDivergence(replay: Replay, { actor, other = actor }: KernelFault): Finding {
  return {
    code: 'barrier-divergence',
    severity: 'error',
    message: `${capitalised(threadAndBlock(replay, actor))} waits at the barrier${onLine(actor)}, while ${threadName(replay, other)} waits at another${onLine(other)}. All threads of a block must come to the same __syncthreads(). Move it out of the branch or loop that they take differently.`,
    ...involving([actor, other].map((each) => [each, 'waits at a barrier'])),
  };
}

export function invalidShuffle(replay: Replay, { actor, other, detail }: KernelFault): Finding {
  const who = capitalised(threadAndBlock(replay, actor));
  const lane = `lane ${rankOf(replay, other ?? actor) % WARP_SIZE}`;
  const finding = (message: string, parts: Parameters<typeof involving>[0]): Finding => ({
    code: 'invalid-shuffle',
    severity: 'error',
    message,
    ...involving(parts),
  });
  if (detail === 'absent-lane') {
    return finding(
      `${who} shuffles in a value${onLine(actor)} from ${lane} of its warp, which takes no part, so the value is undefined. Keep all 32 lanes until after the shuffle, and let those without work give 0.`,
      [[actor, `takes a value from ${lane}`]],
    );
  }
  if (detail === 'unmet' && other) {
    return finding(
      `${who} waits${onLine(actor)} for ${lane} of its warp, which its mask names, but that lane waits${onLine(other) || ' elsewhere'}. Move the call out of the branch, or make the mask with __ballot_sync before the branch.`,
      [
        [actor, `waits for ${lane}`],
        [other, 'waits elsewhere'],
      ],
    );
  }
  return finding(
    `${who} calls a warp function${onLine(actor)} with a mask that leaves out its own lane, ${rankOf(replay, actor) % WARP_SIZE}. The mask must name every lane that makes the call: 0xffffffff for a whole warp.`,
    [[actor, 'is missing from its own mask']],
  );
}
