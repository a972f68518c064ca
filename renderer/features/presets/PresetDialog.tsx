import { describeRequest } from '#common/describe';
import { makePreset, type Preset } from '#common/files/preset';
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
  async function save(name: string, description: string): Promise<void> {
    await lab.savePreset({ id, preset: { ...preset, name, description, title: undefined } });
    await refreshPresets();
    toast(`Saved the preset "${name}".`);
  }
  return (
    <NameDialog
      title={id ? 'Edit the preset' : 'Save as a preset'}
      name={{ label: 'Name', initial: preset.name, required: true }}
      text={{
        label: 'Description',
        initial: preset.description,
        placeholder: 'Shown above the result',
      }}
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
