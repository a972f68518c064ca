/** Whether what a run claims is what was worked out here. */
import { sameJson } from '../base/collections';
import { problemOf } from '../model/problems/catalogue';
import { count } from '../base/format';
import { CUSTOM } from '../model/source/own-kernel';
import type { Machine } from '../model/machine';
import { unpackTile, type Tile } from '../model/tile';
import { matrixResult, tallyResult, type MatrixResult, type Run } from '../model/run';
import { near, raised, type Objection } from './objection';
import { roundingObjections } from './rounding';
import { hasFixedLaunch } from '../model/variants';

/** The share of all darts that land within rounding of the circle, on each side of it. */
const ON_THE_RIM = 0.375e-6;

/** A user's own test of a dart may round differently from ours. */
const roundsItsOwnWay = ({ variant, result }: Run): boolean =>
  variant === CUSTOM && result?.check === 'within-rounding';

function tallyObjections(run: Run, right: Run): Objection[] {
  const { hits = NaN, drawn: samples = 0 } = tallyResult(run) ?? {};
  const rightHits = tallyResult(right)?.hits;
  const doubtful = ON_THE_RIM * samples;
  const allowance = roundsItsOwnWay(run) ? doubtful + 6 * Math.sqrt(doubtful) + 3 : 0;
  const agrees = (claim: number, truth = NaN) => Math.abs(claim - truth) <= allowance;
  if (!agrees(hits, rightHits))
    return [`it claims ${hits} hits, and the right count is ${rightHits}`];
  const counts = new Map(right.curve);
  const [drawn, claimed] = run.curve?.find(([at, soFar]) => !agrees(soFar, counts.get(at))) ?? [];
  return [
    drawn !== undefined &&
      `its curve has ${claimed} hits after ${count(drawn)} darts, and the right count is ${counts.get(drawn)}`,
  ];
}

const sameChecksum = (a: MatrixResult, b: MatrixResult): boolean =>
  near(a.checksum, b.checksum, Number.isSafeInteger(b.checksum) ? 0 : 1e-12);

const sameCells = (a: Tile, b: Tile): boolean =>
  a.value.every((value, point) => value === b.value[point] && a.error[point] === b.error[point]);

function matrixObjections(run: Run, right: Run): Objection[] {
  const [theirs, ours] = [matrixResult(run), matrixResult(right)];
  if (!theirs || !ours) return [];
  const frames = [run, right].map(({ picture }) => [picture?.window, picture?.type]);
  if (run.picture && !sameJson(frames[0], frames[1]))
    return ['its heatmap is not one of this output'];
  const [tile, rightTile] = [run, right].map(({ picture }) => picture && unpackTile(picture));
  if (problemOf(run).roundingError && rightTile)
    return roundingObjections(run, tile, ours, rightTile);
  return [
    !sameChecksum(theirs, ours) &&
      `it claims the checksum ${theirs.checksum}, and the right one is ${ours.checksum}`,
    theirs.relativeError !== ours.relativeError && 'it states an error, but must be exact',
    tile && rightTile && !sameCells(tile, rightTile) && 'its heatmap is not the right output',
  ];
}

/** `machine` is the one that the run claims. */
export function disagreement(run: Run, right: Run, machine?: Machine): string | undefined {
  const [check, rightCheck] = [run.result?.check, right.result?.check];
  const plausible = [undefined, rightCheck];
  if (machine?.gpu && tallyResult(run) && rightCheck === 'exact') plausible.push('gpu-reference');
  if (tallyResult(run) && roundsItsOwnWay(run)) plausible.push(check);
  return raised([
    ...(tallyResult(run) ? tallyObjections(run, right) : matrixObjections(run, right)),
    !plausible.includes(check) && 'it names another method than the one that checks it',
  ])[0];
}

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
