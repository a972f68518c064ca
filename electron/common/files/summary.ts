/** A snapshot in a few words, for lists. */
import { z } from 'zod';
import { groupBy, unique } from '../base/collections';
import { describeRequest } from '../model/describe';
import { machineName } from '../model/machine';
import { isFaulty } from '../model/run';
import { annotationsSchema } from './snapshot';
import { describeProgram } from '../model/program';
import { isOfProgram, type AnySnapshot } from './program-snapshot';

export const historyEntrySchema = annotationsSchema.extend({
  id: z.string(),
  createdAt: z.string(),
  /** Empty for a checked program. */
  experiment: z.string(),
  description: z.string(),
  variants: z.array(z.string()),
  machine: z.string(),
  /** Such as "4 ok, 1 wrong". */
  outcome: z.string(),
  faulty: z.boolean(),
  recording: z.string().optional(),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

/** Sorts by time, and is all but sure to be new. */
export const historyIdFor = ({ createdAt }: AnySnapshot): string =>
  `${createdAt.slice(0, 19).replace(/\D/g, '')}-${Math.random().toString(16).slice(2, 10).padEnd(8, '0')}`;

export const outcomeOf = ({ runs }: AnySnapshot): string =>
  [...groupBy<{ status: string }>(runs, ({ status }) => status)]
    .map(([status, group]) => `${group.length} ${status}`)
    .join(', ');

export function summarise(id: string, snapshot: AnySnapshot): HistoryEntry {
  const { createdAt, title, notes, pinned, runs, machine, recording } = snapshot;
  return {
    id,
    createdAt,
    title,
    notes,
    pinned,
    ...(isOfProgram(snapshot)
      ? {
          experiment: '',
          description: describeProgram(snapshot.request.program),
          variants: ['program'],
        }
      : {
          experiment: snapshot.request.experiment,
          description: describeRequest(snapshot.request),
          variants: unique(snapshot.runs.map(({ variant }) => variant)),
        }),
    machine: machineName(machine),
    outcome: outcomeOf(snapshot),
    faulty: runs.some(isFaulty),
    recording,
  };
}

export const outcomeText = ({ outcome, recording }: HistoryEntry): string =>
  recording ? `${outcome}, in a recording` : outcome;

/** A browser may be in another country than the machine that serves it. The default is this one's. */
export interface DateStyle {
  locale?: string;
  timeZone?: string;
}

/** How the history shows when a run was made. */
export function dateWriter({ locale, timeZone }: DateStyle = {}): (createdAt: string) => string {
  const style = { dateStyle: 'medium', timeStyle: 'short' } as const;
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat(locale, { ...style, timeZone });
  } catch {
    // A newer browser may know a zone that this runtime does not.
    format = new Intl.DateTimeFormat(undefined, style);
  }
  return (createdAt) => format.format(new Date(createdAt));
}

/** "1,000 × 120" and "1000x120" come out the same. */
const folded = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(',', '')
    .replace(/(?<=\d) ?[x×*] ?(?=\d)|×/g, 'x');

/** Whether each word of the query is in something that a list shows of the entry. */
export function matches(entry: HistoryEntry, query: string, writeDate = dateWriter()): boolean {
  const { id, title, notes, experiment, description, variants, machine, createdAt } = entry;
  const dates = [createdAt, writeDate(createdAt)];
  const text = folded(
    [
      title,
      notes,
      experiment,
      description,
      ...variants,
      machine,
      outcomeText(entry),
      ...dates,
    ].join('\n'),
  );
  return folded(query)
    .split(/\s+/)
    .every((word) => text.includes(word) || word === id);
}
