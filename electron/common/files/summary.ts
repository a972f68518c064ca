/** A snapshot in a few words, for lists. */
import { z } from 'zod';
import { groupBy, unique } from '../collections';
import { describeRequest } from '../describe';
import { machineName } from '../machine';
import { isFaulty } from '../run';
import { annotationsSchema, type Snapshot } from './snapshot';

export const historyEntrySchema = annotationsSchema.extend({
  id: z.string(),
  createdAt: z.string(),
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
export const historyIdFor = ({ createdAt }: Snapshot): string =>
  `${createdAt.slice(0, 19).replace(/\D/g, '')}-${Math.random().toString(16).slice(2, 10).padEnd(8, '0')}`;

export const outcomeOf = ({ runs }: Snapshot): string =>
  [...groupBy(runs, ({ status }) => status)]
    .map(([status, group]) => `${group.length} ${status}`)
    .join(', ');

export function summarise(id: string, snapshot: Snapshot): HistoryEntry {
  const { createdAt, title, notes, pinned, request, runs, machine, recording } = snapshot;
  return {
    id,
    createdAt,
    title,
    notes,
    pinned,
    experiment: request.experiment,
    description: describeRequest(request),
    variants: unique(runs.map(({ variant }) => variant)),
    machine: machineName(machine),
    outcome: outcomeOf(snapshot),
    faulty: runs.some(isFaulty),
    recording,
  };
}

export const outcomeText = ({ outcome, recording }: HistoryEntry): string =>
  recording ? `${outcome}, in a recording` : outcome;

export function matches(entry: HistoryEntry, query: string): boolean {
  const { title, notes, experiment, description, variants, machine, outcome, createdAt } = entry;
  const fold = (text: string) => text.toLowerCase().replaceAll('×', 'x').replaceAll(',', '');
  const text = fold(
    [title, notes, experiment, description, ...variants, machine, outcome, createdAt].join(' '),
  );
  return fold(query)
    .split(/\s+/)
    .every((word) => text.includes(word));
}
