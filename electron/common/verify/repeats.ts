/** Whether a run agrees with a repeat of it here, to its last bits. */
import { sameJson } from '../base/collections';
import { unpackTile } from '../model/tile';
import { matrixResult, type Run } from '../model/run';
import { near } from '../judging/results/objection';
import { hasFixedLaunch } from '../model/variants';

/** A repeat has the default controls, so only a launch that ignores them must be the same. */
function launchDifference(run: Run, repeat: Run): string | undefined {
  if (!hasFixedLaunch(run)) return undefined;
  if (!sameJson(run.launch, repeat.launch)) return 'its launch is not the one that its kernel sets';
  const [theirs, ours] = [run, repeat].map(({ picture }) => picture && unpackTile(picture).writers);
  if (!theirs || !ours) return undefined;
  const agrees = (['block', 'thread'] as const).every((layer) =>
    theirs[layer].every((id, point) => id === ours[layer][point]),
  );
  return agrees ? undefined : 'its heatmap was written by another launch';
}

/** For two runs that did the same arithmetic in the same order. */
export function differenceFromRepeat(run: Run, repeat: Run): string | undefined {
  const [theirs, ours] = [matrixResult(run), matrixResult(repeat)];
  if (!theirs || !ours) return undefined;
  if (!near(theirs.checksum, ours.checksum, 1e-11))
    return `it claims the checksum ${theirs.checksum}, and this variant gives ${ours.checksum}`;
  return near(theirs.relativeError ?? 0, ours.relativeError ?? 0, 1e-6)
    ? launchDifference(run, repeat)
    : `it claims the error ${theirs.relativeError}, and this variant gives ${ours.relativeError}`;
}
