import { BookOpen, FileText, X } from 'lucide-react';
import { provenance } from '#common/views/charts/figure';
import { presetTitle } from '#common/files/preset';
import { useControls } from '../../stores/controls';
import { useWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';
import { WithTerms } from '../../ui/Term';
import { problemKey } from '#common/model/problems/problem-key';

function Instructions() {
  const { experiment, preset } = useControls();
  if (!preset?.description || problemKey(preset.request) !== experiment) return null;
  return (
    <div className="context instructions" tabIndex={0} role="note">
      <BookOpen size={15} aria-hidden />
      <p>
        <b>{presetTitle(preset)}.</b> <WithTerms text={preset.description} />
      </p>
      <Button
        look="quiet"
        small
        icon={X}
        label="Hide the description"
        onClick={() => useControls.setState({ preset: undefined })}
      />
    </div>
  );
}

function SavedRun() {
  const { result } = useWorkspace();
  if (!result || result.options) return null;
  const { title, notes } = result.snapshot;
  return (
    <div className="context" tabIndex={0} role="note">
      <FileText size={15} aria-hidden />
      <p>
        <b>{title || 'A saved run'}.</b> {provenance(result.snapshot)}. {notes}
      </p>
    </div>
  );
}

/** What the user is looking at. A preset that waits for Run may stand over a snapshot from elsewhere. */
export const Context = () => (
  <>
    <Instructions />
    <SavedRun />
  </>
);
