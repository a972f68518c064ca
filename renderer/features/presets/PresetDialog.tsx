import { useState, type FormEvent } from 'react';
import { describeRequest } from '#common/describe';
import { messageOf } from '#common/errors';
import { LONGEST_NAME, LONGEST_TEXT, makePreset, type Preset } from '#common/files/preset';
import { lab } from '../../bridge';
import { toast, useApp } from '../../stores/app';
import { currentRequest } from '../../stores/controls';
import { refreshPresets } from '../../stores/library';
import { workspaceOf } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';

/** With an id it changes that preset, and without one it saves a new one. */
export function PresetDialog({
  preset,
  id,
  onClose,
}: {
  preset: Preset;
  id?: string;
  onClose: () => void;
}) {
  const [name, setName] = useState(preset.name);
  const [description, setDescription] = useState(preset.description);
  const [problem, setProblem] = useState<string>();

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    try {
      await lab.savePreset({
        id,
        preset: { ...preset, name: name.trim(), description, title: undefined },
      });
      await refreshPresets();
      onClose();
      toast(`Saved the preset "${name.trim()}".`);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <Dialog title={id ? 'Edit the preset' : 'Save as a preset'} onClose={onClose}>
      <form className="form" onSubmit={(event) => void save(event)}>
        <label>
          <span>Name</span>
          <input
            required
            pattern=".*\S.*"
            maxLength={LONGEST_NAME}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <label>
          <span>Description</span>
          <textarea
            rows={4}
            maxLength={LONGEST_TEXT}
            value={description}
            placeholder="Shown above the result"
            onChange={(event) => setDescription(event.target.value)}
          />
        </label>
        <div className="row wide">
          <p className={problem ? 'bad' : 'muted'} role="status">
            {problem ?? describeRequest(preset.request)}
          </p>
          <div className="spacer" />
          <Button look="primary" type="submit">
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export const SavePresetDialog = () => (
  <PresetDialog
    preset={{ ...makePreset('', '', currentRequest()), view: workspaceOf().tab }}
    onClose={() => useApp.setState({ dialog: undefined })}
  />
);
