/** The race of `counter++`: several threads read one cell, change the value, and write it back. */
import { sameJson } from '../base/collections';
import type { Actor, KernelFault, Replay } from '../model/facts';
import type { Finding } from '../model/run';
import {
  capitalised,
  elementName,
  involving,
  lineOf,
  onLine,
  threadAndBlock,
  threadName,
  usersLines,
} from './naming';

const endsOf = ({ actor, other = actor }: KernelFault): Actor[] => [actor, other];

/** Whether several threads write one element of that array, on that line. */
const isWrittenByMany = ({ facts }: Replay, { location }: KernelFault, line: number): boolean =>
  facts.faults.some(
    (fault) =>
      ['race', 'same-value-race'].includes(fault.kind) &&
      fault.location?.name === location?.name &&
      endsOf(fault).every((end) => end.access === 'store' && lineOf(end) === line),
  );

function explain(replay: Replay, fault: KernelFault): Finding | undefined {
  const [reader, writer] = ['load', 'store'].map((wanted) =>
    endsOf(fault).find(({ access }) => access === wanted),
  );
  const [from, to] = [lineOf(reader), lineOf(writer)];
  if (!reader || !writer || !from || !to || from > to) return undefined;
  const isInTwoPhases = usersLines(replay.outline.barriers).some(
    (line) => line > from && line < to,
  );
  if (isInTwoPhases || !isWrittenByMany(replay, fault, to)) return undefined;

  const element = elementName(replay, fault.location);
  const named = sameJson(reader.block, writer.block) ? threadName : threadAndBlock;
  return {
    code: 'data-race',
    severity: 'error',
    message: `${capitalised(named(replay, writer))} and ${named(replay, reader)} both read ${element}${onLine(reader)} and then write it${from === to ? '' : onLine(writer)}. Both can get the same old value, and then one change is lost. An atomic function does it in one step: atomicAdd for ++ and +=, or atomicMax and atomicMin for a largest and a smallest value. If each thread was meant to have its own, check the index, or use a local variable.`,
    ...involving([
      [writer, `writes ${element}`],
      [reader, `reads ${element}`],
    ]),
  };
}

/** `races` share a cause. Where a lock is meant to guard the update, what it lacks is a fence. */
export const lostUpdate = (replay: Replay, races: KernelFault[]): Finding | undefined =>
  races.some(({ detail }) => detail === 'unfenced')
    ? undefined
    : races.map((fault) => explain(replay, fault)).find(Boolean);
