import { ShieldAlert } from 'lucide-react';
import { list, plural } from '#common/base/format';
import { STATEMENT_FILE } from '#common/model/problems/problem-key';
import { STARTER_FILE } from '#common/model/problems/definition';
import { trustAndRun } from '../../app/own-kernel';
import {
  hasForeignKernel,
  hasUntrustedProblem,
  useControls,
  useRequest,
} from '../../stores/controls';
import { changeWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';

const MOST_NAMED = 4;

/** Tells of code that came in a file, which waits until the user asks for it. */
export function ForeignCode() {
  const { kernel, problem } = useRequest();
  const [ofKernel, ofProblem] = [useControls(hasForeignKernel), useControls(hasUntrustedProblem)];
  if (!ofKernel && !ofProblem) return null;
  const files = Object.keys(problem?.files ?? {}).filter(
    (name) => name !== STATEMENT_FILE && name !== STARTER_FILE,
  );
  const named = files.length > MOST_NAMED ? [plural(files.length, 'file')] : files;
  const length = plural(kernel?.source.trimEnd().split('\n').length ?? 0, 'line');
  const code = ofKernel ? [...named, `a kernel of ${length}`] : named;
  return (
    <div className="context foreign" role="note">
      <ShieldAlert size={15} aria-hidden />
      {ofProblem ? (
        <p>
          <b>This problem brings code of its own</b>:{' '}
          {code.length > 0 ? list(code) : 'only its starter'}. Nothing is compiled or run until you
          say so.
        </p>
      ) : (
        <p>
          <b>This carries a kernel of its own</b>, {length} long. It is neither compiled nor run
          until you say so. Read it below first.
        </p>
      )}
      {ofProblem && files.length > 0 && (
        <Button small onClick={() => changeWorkspace({ tab: 'code' })}>
          Read it
        </Button>
      )}
      <Button small onClick={trustAndRun}>
        Trust and run
      </Button>
    </div>
  );
}
