import { GitCompareArrows, History, Pencil, Pin, RotateCw, Trash2 } from 'lucide-react';
import { useCallback, useState } from 'react';
import type { Annotations } from '#common/files/snapshot';
import { type HistoryEntry, outcomeText } from '#common/files/summary';
import { count } from '#common/format';
import { showExperiment, showSnapshot } from '../../app/opening';
import { run } from '../../app/running';
import { lab } from '../../bridge';
import { attempt, complain, toast } from '../../stores/app';
import { historyChanged, useLibrary } from '../../stores/library';
import { changeWorkspace, workspaceOf } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Empty';
import { NameDialog } from '../../ui/NameDialog';
import { Page } from '../../ui/Page';
import { useLoaded } from '../../ui/hooks';
import './history.css';

const PAGE = 50;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const open = async ({ id }: HistoryEntry) => showSnapshot(await lab.openHistory(id), id);

async function change({ id, experiment }: HistoryEntry, annotations: Annotations): Promise<void> {
  await lab.annotateHistory({ id, annotations });
  const { result } = workspaceOf(experiment);
  if (result?.historyId === id)
    changeWorkspace(
      { result: { ...result, snapshot: { ...result.snapshot, ...annotations } } },
      experiment,
    );
  historyChanged();
}

async function compareWith({ id, experiment }: HistoryEntry): Promise<void> {
  changeWorkspace({ pinned: await lab.openHistory(id), tab: 'compare' }, experiment);
  showExperiment(experiment);
}

async function remove({ id, title, description }: HistoryEntry): Promise<void> {
  const snapshot = await lab.openHistory(id);
  await lab.deleteHistory(id);
  historyChanged();
  toast(`Deleted "${title || description}".`, {
    action: { label: 'Undo', act: () => lab.saveHistory({ id, snapshot }).then(historyChanged) },
  });
}

const NotesDialog = ({ entry, onClose }: { entry: HistoryEntry; onClose: () => void }) => (
  <NameDialog
    title="Title and notes"
    name={{ label: 'Title', initial: entry.title }}
    text={{ label: 'Notes', initial: entry.notes }}
    about={entry.description}
    onSave={(title, notes) => change(entry, { title, notes })}
    onClose={onClose}
  />
);

function Entry({ entry, onEdit }: { entry: HistoryEntry; onEdit: () => void }) {
  const { title, description, notes, createdAt, faulty, machine, pinned } = entry;
  return (
    <tr>
      <td>
        <button className="entry" onClick={() => attempt(() => open(entry))}>
          {title || description}
        </button>
        {(title || notes) && (
          <p className="muted clip">{[title && description, notes].filter(Boolean).join(' · ')}</p>
        )}
      </td>
      <td className={faulty ? 'bad' : undefined}>{outcomeText(entry)}</td>
      <td className="muted clip">{machine}</td>
      <td className="muted">{WHEN.format(new Date(createdAt))}</td>
      <td>
        <div className="row">
          <Button
            look="quiet"
            small
            icon={Pin}
            label="Pin"
            aria-pressed={pinned === true}
            onClick={() => attempt(() => change(entry, { pinned: !pinned }))}
          />
          <Button look="quiet" small icon={Pencil} label="Title and notes" onClick={onEdit} />
          <Button
            look="quiet"
            small
            icon={RotateCw}
            label="Run again"
            onClick={() => attempt(() => open(entry).then(() => run()))}
          />
          <Button
            look="quiet"
            small
            icon={GitCompareArrows}
            label="Use as the baseline"
            onClick={() => attempt(() => compareWith(entry))}
          />
          <Button
            look="quiet"
            small
            icon={Trash2}
            label="Delete"
            onClick={() => attempt(() => remove(entry))}
          />
        </div>
      </td>
    </tr>
  );
}

export function HistoryPage() {
  const version = useLibrary((state) => state.historyVersion);
  const [query, setQuery] = useState('');
  const [most, setMost] = useState(PAGE);
  const [editing, setEditing] = useState<HistoryEntry>();
  const search = useCallback(async () => {
    const listing = await lab.searchHistory({ query, most });
    listing.problems.forEach(complain);
    return { ...listing, version };
  }, [query, most, version]);
  const { value: found, problem } = useLoaded(search, query ? 80 : 0);

  const box = (
    <input
      type="search"
      className="search"
      aria-label="Search"
      placeholder="Search titles, notes, sizes…"
      maxLength={1000}
      value={query}
      onChange={(event) => setQuery(event.target.value)}
    />
  );
  return (
    <Page
      title="History"
      intro="Every run that you start, here or on the command line. One with a title, notes or a pin is never pruned."
      actions={box}
    >
      {problem && (
        <Empty icon={History} title="The history could not be read">
          {problem}
        </Empty>
      )}
      {found?.total === 0 &&
        (query ? (
          <Empty icon={History} title="No run has all those words" />
        ) : (
          <Empty icon={History} title="No runs yet">
            Press Run, and the result is kept here. Reruns that start by themselves are not.
          </Empty>
        ))}
      {found && found.total > 0 && (
        <table className="listing history" aria-label="Runs">
          <thead>
            <tr>
              <th>Run</th>
              <th>Outcome</th>
              <th>Machine</th>
              <th>When</th>
              <th>
                <span className="unseen">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {found.items.map((entry) => (
              <Entry key={entry.id} entry={entry} onEdit={() => setEditing(entry)} />
            ))}
          </tbody>
        </table>
      )}
      {found && found.total > found.items.length && (
        <div>
          <Button onClick={() => setMost(most + 4 * PAGE)}>
            Show more of the {count(found.total)}
          </Button>
        </div>
      )}
      {editing && <NotesDialog entry={editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
