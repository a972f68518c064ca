import { ShieldAlert } from 'lucide-react';
import { plural } from '#common/base/format';
import { trustAndRun } from '../../app/own-kernel';
import { isTrusted, useControls, useRequest } from '../../stores/controls';
import { Button } from '../../ui/Button';

/** Tells of code that came in a file, which waits until the user asks for it. */
export function ForeignKernel() {
  const { kernel } = useRequest();
  const trusted = useControls(isTrusted);
  if (!kernel || trusted) return null;
  return (
    <div className="context foreign" role="note">
      <ShieldAlert size={15} aria-hidden />
      <p>
        <b>This carries a kernel of its own</b>,{' '}
        {plural(kernel.source.trimEnd().split('\n').length, 'line')} long. It is neither compiled
        nor run until you say so. Read it below first.
      </p>
      <Button small onClick={trustAndRun}>
        Trust and run
      </Button>
    </div>
  );
}
