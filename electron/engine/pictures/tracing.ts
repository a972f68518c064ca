/** What a run's pictures need. Each is a pass of its own, and never touches the timed samples. */
import { problemOf } from '#common/model/problems/catalogue';
import { blockTraceOf } from '#common/measuring/block-trace';
import { rounded } from '#common/measuring/statistics';
import { MOST_PRINTED_CELLS, overviewOf, packTile } from '#common/model/tile';
import type { Profile, Run } from '#common/model/run';
import type { KeptPictures } from './kept-pictures';
import type { Trial } from '../checking/trial';
import { picturedArray } from '#common/model/pictured-array';
import { showsOutput } from '#common/model/problems/definition';

const MOST_TRACED_BLOCKS = 8192;

export async function pictureOf(
  trial: Trial,
  pictures: KeptPictures,
  gpu: number | undefined,
): Promise<Pick<Run, 'picture'>> {
  const problem = problemOf(trial.run);
  const array = picturedArray(trial.run);
  if (!array) return {};
  const { rows, cols } = array;
  if (!problem.views.some(showsOutput) && rows * cols > MOST_PRINTED_CELLS) return {};
  const window = overviewOf(rows, cols);
  const kept = await pictures.tile(trial.spec, gpu, window);
  return { picture: packTile(kept ?? (await trial.tile(window))) };
}

export async function timelineOf(trial: Trial): Promise<Pick<Run, 'blocks' | 'profile'>> {
  const { addon, handle, pace, run } = trial;
  const { views } = problemOf(run);
  if (run.ranOn !== 'gpu' || run.status !== 'ok') return {};
  const hasTimeline = views.includes('blocks') || views.includes('phases');
  const clocks =
    views.includes('blocks') &&
    (await trial.traced(() => addon.blockTimes(handle, pace, MOST_TRACED_BLOCKS)));
  return {
    ...(clocks && { blocks: blockTraceOf(clocks) }),
    ...(hasTimeline && { profile: roundedProfile(await addon.profile(handle, pace)) }),
  };
}

const roundedProfile = ({ phases, migration, pinningMs, overlap }: Profile): Profile => ({
  phases: phases.map(({ name, ms }) => ({ name, ms: rounded(ms) })),
  ...(migration && { migration }),
  ...(pinningMs !== undefined && { pinningMs: rounded(pinningMs) }),
  ...(overlap && {
    overlap: overlap.map((span) => ({
      ...span,
      startMs: rounded(span.startMs),
      endMs: rounded(span.endMs),
    })),
  }),
});
