/** From the emulator's faults to one finding for each cause. */
import { groupBy } from '../base/collections';
import type { FaultKind, KernelFault, Replay } from '../model/facts';
import type { Finding } from '../model/run';
import { barrierDivergence, invalidShuffle } from './meeting-faults';
import {
  inputWritten,
  localAtomic,
  misaligned,
  outOfBounds,
  unwrittenRead,
  type Faults,
} from './memory-faults';
import { capitalised, involving, lineOf, onLine, threadAndBlock } from './naming';
import { raceFindings, sameValueRace } from './races';

/** A kernel with more causes than this is best mended a few at a time. */
const MOST_HAZARDS = 12;

const endsOf = ({ actor, other }: KernelFault): (number | undefined)[] => [
  lineOf(actor),
  lineOf(other),
];

/** Whether a fault is only what another one looks like from its other end. */
function isEcho(fault: KernelFault, cause: KernelFault): boolean {
  const line = lineOf(fault.actor);
  const sameSpace = fault.location?.space === cause.location?.space;
  const sameArray = sameSpace && fault.location?.name === cause.location?.name;
  if (fault.kind === 'same-value-race')
    return ['race', 'out-of-bounds'].includes(cause.kind) && sameArray;
  if (fault.kind === 'race') {
    // Threads that part at a barrier are not put in order by it.
    if (cause.kind === 'barrier-divergence') return true;
    // An index that runs past the end of a row lands in the next one.
    const areWrites = fault.actor.access === 'store' && fault.other?.access === 'store';
    return (
      cause.kind === 'out-of-bounds' &&
      sameArray &&
      areWrites &&
      endsOf(fault).every((end) => end === lineOf(cause.actor))
    );
  }
  if (fault.kind === 'invalid-shuffle')
    return (
      fault.detail === 'absent-lane' &&
      cause.detail === 'not-in-mask' &&
      lineOf(cause.actor) === line
    );
  if (fault.kind === 'out-of-bounds' && fault.location?.space === 'nowhere') {
    // A pointer that was read from outside its table is null.
    const isStrayLoad = cause.kind === 'out-of-bounds' && cause.actor.access === 'load';
    return isStrayLoad && !sameSpace && lineOf(cause.actor) === line;
  }
  // A load that fails gives 0, as unwritten memory does here.
  if (fault.kind === 'division-by-zero')
    return ['out-of-bounds', 'misaligned', 'unwritten'].includes(cause.kind);
  if (fault.kind !== 'unwritten') return false;
  if (cause.kind === 'race') return sameArray && endsOf(cause).includes(line);
  const spoilsValue = ['out-of-bounds', 'misaligned', 'invalid-shuffle'].includes(cause.kind);
  return spoilsValue && lineOf(cause.actor) === line && (sameArray || !fault.location);
}

/** Its result may never be used, so it is no error. */
const divisionByZero = (replay: Replay, { actor }: KernelFault): Finding => ({
  code: 'division-by-zero',
  severity: 'warning',
  message: `${capitalised(threadAndBlock(replay, actor))} divides a whole number by 0${onLine(actor)}. A GPU goes on without an error, and the quotient or remainder is undefined. Test the divisor first.`,
  ...involving([[actor, 'divides by 0']]),
});

/** Causes come before what they may have led to. `leavesCells`: some of the output was never written. */
export function hazardsIn(replay: Replay, leavesCells = false): Finding[] {
  const all = replay.facts.faults;
  const faults = all.filter((fault) => !all.some((cause) => isEcho(fault, cause)));
  const ofKind = (wanted: FaultKind): KernelFault[] => faults.filter(({ kind }) => kind === wanted);
  const each = (
    kind: FaultKind,
    causeOf: (fault: KernelFault) => unknown,
    explain: (replay: Replay, group: Faults) => Finding,
  ): Finding[] =>
    [...groupBy(ofKind(kind), (fault) => String(causeOf(fault))).values()].map((group) =>
      explain(replay, group as Faults),
    );
  const arrayOf = ({ location, actor }: KernelFault): unknown => location?.name || lineOf(actor);

  return [
    // One missing bounds check makes all of a kernel's pointers stray.
    ...each(
      'out-of-bounds',
      ({ location, actor }) => location?.space === 'global' || lineOf(actor),
      outOfBounds,
    ),
    ...each('misaligned', ({ location }) => location?.accessBytes, misaligned),
    ...ofKind('barrier-divergence')
      .slice(0, 1)
      .map((fault) => barrierDivergence(replay, fault)),
    ...each(
      'invalid-shuffle',
      ({ detail }) => detail,
      (_, [fault]) => invalidShuffle(replay, fault),
    ),
    ...raceFindings(replay, ofKind('race')),
    ...each('unwritten', (fault) => fault.leftAt?.line ?? arrayOf(fault), unwrittenRead),
    ...each(
      'division-by-zero',
      ({ actor }) => lineOf(actor),
      (_, [fault]) => divisionByZero(replay, fault),
    ),
    ...each('local-atomic', ({ actor }) => lineOf(actor), localAtomic),
    ...each('input-written', arrayOf, inputWritten),
    ...each('same-value-race', arrayOf, (_, [fault]) => sameValueRace(replay, fault, leavesCells)),
  ].slice(0, MOST_HAZARDS);
}
