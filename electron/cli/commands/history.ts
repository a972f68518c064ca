import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError, quoted } from '#common/base/errors';
import { writeJson } from '#common/files/json';
import { type Annotations } from '#common/files/snapshot';
import { dateWriter, outcomeText } from '#common/files/summary';
import { labCalls } from '#common/protocol/lab';
import { oneLine } from '#common/base/text';
import { readBytes } from '../../host/disk/files';
import { UNWATCHED, type Lab } from '../../host/lab';
import { annotationsFrom } from '../arguments/request-flags';
import { output } from '../printing/output';
import { printAnnotations, printSnapshot } from '../printing/print-snapshot';
import { print, table, tell } from '../printing/terminal';
import { withLab } from '../with-lab';
import { isOfProgram, readAnySnapshot, type AnySnapshot } from '#common/files/program-snapshot';
import { printProgram } from '../printing/print-program';

const MOST_LISTED = 50;

/** The id of a run in the history has this form, and a file's name hardly ever. */
const looksLikeId = (text: string): boolean => /^\d{14}-[\da-f]{8}$/.test(text);

export async function findSnapshot(lab: Lab, fileOrId: string): Promise<AnySnapshot> {
  if (looksLikeId(fileOrId) && !existsSync(fileOrId)) return lab.openHistory(fileOrId, UNWATCHED);
  return readAnySnapshot(fileOrId, await readBytes(fileOrId));
}

function checkedId(id: string): string {
  if (labCalls.openHistory.input.safeParse(id).success) return id;
  throw new InputError(`${quoted(id)} is not the id of a run. "warpscope history" shows them.`);
}

const search = (words: string[], { json }: { json?: boolean }) =>
  withLab(async (lab) => {
    const { items, total, problems } = await lab.searchHistory(
      { query: words.join(' '), most: json ? Infinity : MOST_LISTED },
      UNWATCHED,
    );
    problems.forEach(tell);
    if (json) return output(writeJson(items));
    const writeDate = dateWriter();
    const rows = items.map((entry) =>
      [
        entry.id,
        entry.description,
        outcomeText(entry),
        writeDate(entry.createdAt),
        `${entry.pinned ? '(pinned) ' : ''}${entry.title ?? ''}`,
      ].map(oneLine),
    );
    if (rows.length > 0) print(table(rows, ['Id', 'Request', 'Runs', 'When', 'Title']));
    if (total !== items.length || total === 0)
      tell(
        total === 0 ? 'No runs were found.' : `These are the newest ${items.length} of ${total}.`,
      );
  });

export function addHistory(program: Command): void {
  const history = program
    .command('history')
    .description('search, show, annotate or delete past runs');
  history
    .command('search [words...]', { isDefault: true })
    .description('list the runs that have all the words')
    .option('--json', 'Print JSON')
    .action(search);
  history
    .command('show <id|snapshot>')
    .description('print a run, or a snapshot file')
    .option('--json', 'Print the snapshot')
    .action((id: string, { json }: { json?: boolean }) =>
      withLab(async (lab) => {
        const snapshot = await findSnapshot(lab, id);
        if (json) return output(writeJson(snapshot));
        printAnnotations(snapshot);
        if (isOfProgram(snapshot)) printProgram(snapshot);
        else printSnapshot(snapshot);
      }),
    );
  history
    .command('edit <id>')
    .description('give a run a title, notes or a pin; such a run is never pruned')
    .option('--title <text>', 'Its title')
    .option('--notes <text>', 'Its notes')
    .option('--pinned', 'Pin it')
    .option('--no-pinned', 'Unpin it')
    .action((id: string, flags: Annotations) =>
      withLab(async (lab) => {
        const annotations = annotationsFrom(flags);
        await lab.annotateHistory({ id: checkedId(id), annotations }, UNWATCHED);
      }),
    );
  history
    .command('delete <id>')
    .description('delete a run')
    .action((id: string) =>
      withLab(async (lab) => {
        await lab.openHistory(checkedId(id), UNWATCHED);
        await lab.deleteHistory(id, UNWATCHED);
      }),
    );
}
