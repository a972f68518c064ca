import { Copy, Download, Pencil, Play, Trash2, Upload } from 'lucide-react';
import { useEffect, useState } from 'react';
import { describeRequest } from '#common/model/describe';
import { fileName } from '#common/views/exports/file-name';
import { writeJson } from '#common/files/json';
import { LONGEST_NAME, presetTitle, readPreset, type Preset } from '#common/files/preset';
import type { StoredPreset } from '#common/protocol/lab';
import { saveAs } from '../../app/commands';
import { bytesOf, loadPreset } from '../../app/opening/presets-and-snapshots';
import { lab, pickFiles } from '../../bridge';
import { attempt, complain, toast, useApp } from '../../stores/app';
import { refreshPresets, useLibrary } from '../../stores/library';
import { Button } from '../../ui/Button';
import { FileProblems } from '../../ui/FileProblems';
import { Page } from '../../ui/Page';
import { PresetDialog } from './PresetDialog';

const SHELVES: [heading: string, prefix: string][] = [
  ['Textbook programs, done right', 'textbook-'],
  ['Mistakes that people really make', 'lesson-'],
  ['At full stretch', 'stretch-'],
  ['Sweeps', 'sweep-'],
];

/** Saves under the first name that is free, so that nothing is overwritten. */
async function addCopy(preset: Preset, wanted = preset.name): Promise<void> {
  const taken = (await refreshPresets()).map((item) => item.preset.name.toLowerCase());
  let name = wanted.slice(0, LONGEST_NAME);
  for (let copy = 2; taken.includes(name.toLowerCase()); copy++)
    name = `${wanted.slice(0, LONGEST_NAME - 8)} ${copy}`;
  await lab.savePreset({ preset: { ...preset, name } });
  await refreshPresets();
  toast(`Added "${name}" to your presets.`);
}

async function importPresets(): Promise<void> {
  for (const file of await pickFiles({ multiple: true })) {
    await bytesOf(file)
      .then((bytes) => readPreset(file.name, bytes))
      .then((preset) => addCopy(preset))
      .catch(complain);
  }
}

async function remove({ id, preset }: StoredPreset): Promise<void> {
  await lab.deletePreset(id);
  await refreshPresets();
  toast(`Deleted "${preset.name}".`, {
    action: { label: 'Undo', act: () => addCopy(preset) },
  });
}

function Card({ stored, onEdit }: { stored: StoredPreset; onEdit: () => void }) {
  const { preset, builtIn } = stored;
  const title = presetTitle(preset);
  return (
    <article className="card" aria-label={title}>
      <h3>{title}</h3>
      <p className="muted spacer">{preset.description || describeRequest(preset.request)}</p>
      <div className="row">
        <Button small icon={Play} onClick={() => loadPreset(preset, true)}>
          Run
        </Button>
        <span className="muted clip spacer">{title !== preset.name && preset.name}</span>
        <Button
          look="quiet"
          small
          icon={Copy}
          label="Duplicate"
          onClick={() => attempt(() => addCopy({ ...preset, title: undefined }, `${title} copy`))}
        />
        <Button
          look="quiet"
          small
          icon={Download}
          label="Export"
          onClick={() => attempt(() => saveAs(fileName(preset.name, 'json'), writeJson(preset)))}
        />
        {!builtIn && <Button look="quiet" small icon={Pencil} label="Rename" onClick={onEdit} />}
        {!builtIn && (
          <Button
            look="quiet"
            small
            once
            icon={Trash2}
            label="Delete"
            onClick={() => attempt(() => remove(stored))}
          />
        )}
      </div>
    </article>
  );
}

export function PresetsPage() {
  const presets = useLibrary((state) => state.presets) ?? [];
  const [editing, setEditing] = useState<StoredPreset>();
  const connected = useApp((state) => state.connected);
  useEffect(() => {
    if (connected) attempt(refreshPresets);
  }, [connected]);
  const shelves = [
    ['Yours', presets.filter(({ builtIn }) => !builtIn)] as const,
    ...SHELVES.map(
      ([heading, prefix]) =>
        [heading, presets.filter(({ builtIn, id }) => builtIn && id.startsWith(prefix))] as const,
    ),
  ];
  return (
    <Page
      title="Presets"
      intro="Each sets every control and runs. If you are new to CUDA, begin with Learn. Save your own with the button beside Run."
      actions={
        <Button icon={Upload} onClick={() => attempt(importPresets)}>
          Import…
        </Button>
      }
    >
      <FileProblems of="presets" />
      {shelves
        .filter(([, items]) => items.length > 0)
        .flatMap(([heading, items]) => [
          <h2 key={heading}>{heading}</h2>,
          <div key={`${heading} cards`} className="cards">
            {items.map((stored) => (
              <Card key={stored.id} stored={stored} onEdit={() => setEditing(stored)} />
            ))}
          </div>,
        ])}
      {editing && <PresetDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
