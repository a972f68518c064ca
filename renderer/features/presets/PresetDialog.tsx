import { describeRequest } from '#common/model/describe';
import { makePreset, presetFrom, type Preset } from '#common/files/preset';
import { lab } from '../../bridge';
import { toast, closeDialog } from '../../stores/app';
import { currentRequest } from '../../stores/controls';
import { refreshPresets } from '../../stores/library';
import { workspaceOf } from '../../stores/results';
import { NameDialog } from '../../ui/NameDialog';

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
  async function save(changes: Partial<Pick<Preset, 'name' | 'title' | 'description'>>) {
    const changed = presetFrom({ ...preset, ...changes });
    await lab.savePreset({ id, preset: changed });
    await refreshPresets();
    toast(`Saved the preset "${changed.name}".`);
  }
  const { name, title, description } = preset;
  return (
    <NameDialog
      id={id ? `preset ${id}` : 'new preset'}
      title={id ? 'Edit the preset' : 'Save as a preset'}
      fields={[
        { key: 'name', label: 'Name', initial: name },
        ...(title ? [{ key: 'title' as const, label: 'Title', initial: title }] : []),
        {
          key: 'description',
          label: 'Description',
          initial: description,
          long: true,
          placeholder: 'Shown above the result',
        },
      ]}
      about={describeRequest(preset.request)}
      onSave={save}
      onClose={onClose}
    />
  );
}

export const SavePresetDialog = () => (
  <PresetDialog
    preset={{ ...makePreset('', '', currentRequest()), view: workspaceOf().tab }}
    onClose={closeDialog}
  />
);
