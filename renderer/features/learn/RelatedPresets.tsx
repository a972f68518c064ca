import { presetTitle } from '#common/files/preset';
import { loadPreset } from '../../app/opening/presets-and-snapshots';
import { useLibrary } from '../../stores/library';

/** Leads to those of the named presets that the library has. */
export function RelatedPresets({ names = [] }: { names?: string[] }) {
  const stored = useLibrary((state) => state.presets) ?? [];
  const related = names.flatMap((name) => stored.find(({ preset }) => preset.name === name) ?? []);
  if (related.length === 0) return null;
  return (
    <p className="lesson-presets">
      <span className="muted">More in the lab:</span>
      {related.map(({ id, builtIn, preset }) => (
        <button key={id} className="link" onClick={() => loadPreset(preset, builtIn)}>
          {presetTitle(preset)}
        </button>
      ))}
    </p>
  );
}
