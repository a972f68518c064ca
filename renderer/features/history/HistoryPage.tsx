import { GitCompareArrows, History, Pencil, Pin, RotateCw, Trash2 } from 'lucide-react';
import { useCallback, useState } from 'react';
import type { Annotations } from '#common/files/snapshot';
import { dateWriter, type HistoryEntry, outcomeText } from '#common/files/summary';
import { count } from '#common/base/format';
import { showStored } from '../../app/saving/annotations';
import { showExperiment, showSnapshot } from '../../app/opening/presets-and-snapshots';
import { run } from '../../app/running/running';
import { lab } from '../../bridge';
import { attempt, toast } from '../../stores/app';
import { historyChanged, noteProblems, useLibrary } from '../../stores/library';
import { changeWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Empty';
import { FileProblems } from '../../ui/FileProblems';
import { NameDialog } from '../../ui/NameDialog';
import { Page } from '../../ui/Page';
import { useLoaded } from '../../ui/hooks';
import './history.css';
import { isOfProgram, ofExperiment } from '#common/files/program-snapshot';
import { problemKey } from '#common/model/problems/problem-key';
import { setRequest, useControls } from '../../stores/controls';
import { runProgram } from '../../app/programs/checking';
import { showProgramSnapshot } from '../../app/programs/listing';
import { listingOf } from '../../stores/programs';

const PAGE = 50;
const writeDate = dateWriter();
/** The host may be on another machine, and must match dates as they are shown here. */
const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();

async function open({ id }: HistoryEntry, runsAgain = false): Promise<void> {
  const snapshot = await lab.openHistory(id);
  if (!isOfProgram(snapshot)) return showSnapshot(snapshot, id, runsAgain ? run : undefined);
  showProgramSnapshot(snapshot, id);
  // The history may hold a stranger's program, and its page says what running one means.
  if (runsAgain && listingOf().hasRun) runProgram();
}

async function change({ id }: HistoryEntry, annotations: Annotations): Promise<void> {
  showStored(id, await lab.annotateHistory({ id, annotations }));
  historyChanged();
}

async function compareWith({ id }: HistoryEntry): Promise<void> {
  const comparedWith = ofExperiment(await lab.openHistory(id));
  const key = problemKey(comparedWith.request);
  changeWorkspace({ comparedWith, tab: 'compare' }, key);
  if (!useControls.getState().requests[key]) setRequest(comparedWith.request);
  showExperiment(key);
}

async function remove({ id, title, description }: HistoryEntry): Promise<void> {
  const snapshot = await lab.openHistory(id);
  await lab.deleteHistory(id);
  historyChanged();
  // If the run has come back meanwhile, with new notes, this leaves it as it is.
  const act = () => lab.annotateHistory({ id, annotations: {}, snapshot }).then(historyChanged);
  toast(`Deleted "${title || description}".`, { action: { label: 'Undo', act } });
}

const NotesDialog = ({ entry, onClose }: { entry: HistoryEntry; onClose: () => void }) => (
  <NameDialog
    id={`run ${entry.id}`}
    title="Title and notes"
    fields={[
      { key: 'title', label: 'Title', initial: entry.title },
      { key: 'notes', label: 'Notes', initial: entry.notes, long: true },
    ]}
    about={entry.description}
    onSave={(changes) => change(entry, changes)}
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
      <td className="muted">{writeDate(createdAt)}</td>
      <td>
        <div className="row">
          <Button
            look="quiet"
            small
            icon={Pin}
            label="Pin"
            title="A pinned run stays in the history for good"
            aria-pressed={pinned === true}
            onClick={() => attempt(() => change(entry, { pinned: !pinned }))}
          />
          <Button look="quiet" small icon={Pencil} label="Title and notes" onClick={onEdit} />
          <Button
            look="quiet"
            small
            icon={RotateCw}
            label="Run again"
            onClick={() => attempt(() => open(entry, true))}
          />
          <Button
            look="quiet"
            small
            icon={GitCompareArrows}
            label="Use as the baseline"
            disabled={entry.experiment === ''}
            onClick={() => attempt(() => compareWith(entry))}
          />
          <Button
            look="quiet"
            small
            once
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
    const listing = await lab.searchHistory({ query, most, locale, timeZone });
    noteProblems('history', listing.problems);
    return { ...listing, version };
  }, [query, most, version]);
  const { value: found, problem } = useLoaded(search, query ? 80 : 0);

  const box = (
    <input
      type="search"
      className="search"
      aria-label="Search"
      placeholder="Search titles, notes, sizes, dates…"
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
      <FileProblems of="history" />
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
