/** The source's own words for the emulator's threads, lines and addresses. */
import { unique } from '../base/collections';
import { count, list } from '../base/format';
import type { PtxSymbol } from '../model/replayable';
import type { Access, Actor, Location, Replay, SourceLine, Triple } from '../model/facts';
import type { InvolvedThread } from '../model/replay';
import type { Pair } from '../base/params/param';
import type { Finding } from '../model/run';

/** A file that is not the user's has no name. */
export const isUsersLine = ({ file, line }: Omit<SourceLine, 'column'>): boolean =>
  line > 0 && file !== '';

export const usersLines = (lines: SourceLine[]): number[] =>
  lines.filter(isUsersLine).map(({ line }) => line);

export const lineOf = (actor: Actor | undefined): number | undefined =>
  usersLines(actor?.lines ?? [])[0];

/** With its leading space, since the compiler's own code has no line. */
export function onLine(actor: Actor): string {
  const line = lineOf(actor);
  return line ? ` on line ${line}` : '';
}

export function linesInWords(lines: number[]): string {
  const sorted = unique(lines).sort((a, b) => a - b);
  return `line${sorted.length > 1 ? 's' : ''} ${list(sorted.map(String))}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const sentences = (...all: (string | false | undefined)[]): string =>
  all.filter(Boolean).join(' ');

const indexIn = ([, height, depth = 1]: Pair | Triple, [x, y, z]: Triple): string =>
  depth > 1 ? `(${x},${y},${z})` : height > 1 ? `(${x},${y})` : String(x);

export const threadName = ({ launch }: Replay, { thread }: Actor): string =>
  `thread ${indexIn(launch.block, thread)}`;

export const threadAndBlock = (replay: Replay, actor: Actor): string =>
  `${threadName(replay, actor)} of block ${indexIn(replay.launch.grid, actor.block)}`;

/** Its number within its block. */
export const rankOf = ({ launch }: Replay, { thread: [x, y, z] }: Actor): number =>
  (z * launch.block[1] + y) * launch.block[0] + x;

export const VERBS: Record<Access, string> = {
  none: 'uses',
  load: 'reads',
  store: 'writes',
  atomic: 'updates',
};

export function symbolOf(replay: Replay, name: string): PtxSymbol {
  const known = Object.hasOwn(replay.symbols, name) ? replay.symbols[name] : undefined;
  return known ?? { name, elementBytes: 4, dimensions: [0] };
}

/** Such as "tileB[1][3]". */
export function elementName(replay: Replay, location: Location | undefined): string {
  if (!location) return 'a variable';
  if (location.space === 'nowhere') return `address 0x${hexOf(location.offset)}`;
  if (location.space === 'local' && location.name && location.offset < 0)
    return `a member of ${location.name}`;
  if (location.space === 'local') return location.name || 'a local array';
  const { name, elementBytes, dimensions } = symbolOf(replay, location.name);
  let rest = Math.floor(location.offset / elementBytes);
  if (dimensions.length === 0 && rest === 0) return name;
  const inner = dimensions.slice(1).reduceRight((indices, size) => {
    const outer = Math.floor(rest / size);
    const index = rest - outer * size;
    rest = outer;
    return `[${index}]${indices}`;
  }, '');
  return `${name}[${Math.abs(rest) < 100_000 ? rest : count(rest)}]${inner}`;
}

const hexOf = (address: number): string => BigInt.asUintN(64, BigInt(address)).toString(16);

/** The `lines` and `threads` of a finding. The offending thread comes first. */
export function involving(
  parts: [actor: Actor | undefined, action: string][],
  moreLines: (number | undefined)[] = [],
): Pick<Finding, 'lines' | 'threads'> {
  const threads = parts.flatMap(([actor, action]): InvolvedThread[] => {
    const line = lineOf(actor);
    return actor && line ? [{ block: actor.block, thread: actor.thread, line, action }] : [];
  });
  const callers = parts.flatMap(([actor]) => usersLines(actor?.lines ?? []));
  const lines = unique([...threads.map(({ line }) => line), ...moreLines, ...callers]).filter(
    (line) => line !== undefined,
  );
  return { ...(lines.length > 0 && { lines }), ...(threads.length > 0 && { threads }) };
}
