import { withoutControls } from '#common/base/text';
import type { ProgramStory } from '#common/model/program-run';
import { caveats } from '#common/views/programs/words';
import type { Check } from '../../stores/programs';

/** A terminal would take these for colours. */
const COLOURS = new RegExp(String.raw`\x1b\[[\d;]*m`, 'g');
const plain = (text: string): string =>
  withoutControls(text.replace(COLOURS, '').replace(/\r\n?/g, '\n'));

function Printed({
  heading,
  output: { stdout, stderr, exitCode },
}: {
  heading: string;
  output: Pick<ProgramStory, 'stdout' | 'stderr' | 'exitCode'>;
}) {
  return (
    <>
      <h3>
        {heading}{' '}
        {exitCode !== null && (
          <span className={exitCode === 0 ? 'muted' : 'bad'}>exit status {exitCode}</span>
        )}
      </h3>
      {stdout && <pre>{plain(stdout)}</pre>}
      {stderr && (
        <pre className="bad" title="Standard error">
          {plain(stderr)}
        </pre>
      )}
      {!stdout && !stderr && <p className="muted">It printed nothing.</p>}
    </>
  );
}

export function Output({ snapshot }: Check) {
  const [{ program }] = snapshot.runs;
  return (
    <div className="output" tabIndex={0} role="group" aria-label="What it printed">
      <Printed heading={program.onGpu ? 'Output of the replay' : 'Output'} output={program} />
      {caveats(program).map((caveat) => (
        <p key={caveat} className="caption">
          {caveat}
        </p>
      ))}
      {program.onGpu && <Printed heading="Output on the GPU" output={program.onGpu} />}
    </div>
  );
}
