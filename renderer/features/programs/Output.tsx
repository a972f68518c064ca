import { withoutControls } from '#common/base/text';
import type { ProgramStory } from '#common/model/program-run';
import { caveats } from '#common/views/programs/words';
import type { Check } from '../../stores/programs';
import { strToU8 } from 'fflate';
import type { DataFile } from '#common/model/program';
import { saveAs } from '../../app/commands';
import { attempt } from '../../stores/app';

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

const save = ({ name, base64 }: DataFile): Promise<void> =>
  saveAs(name.replace(/.*\//, ''), new Blob([Uint8Array.from(strToU8(atob(base64), true))]));

export function Output({ snapshot, files = [] }: Check) {
  const [{ program }] = snapshot.runs;
  return (
    <div className="output" tabIndex={0} role="group" aria-label="What it printed">
      <Printed heading={program.onGpu ? 'Output of the replay' : 'Output'} output={program} />
      {caveats(program).map((caveat) => (
        <p key={caveat} className="caption">
          {caveat}
        </p>
      ))}
      {files.map((file) => (
        <p key={file.name}>
          <button className="link" onClick={() => attempt(() => save(file))}>
            Save {file.name}
          </button>
        </p>
      ))}
      {program.onGpu && <Printed heading="Output on the GPU" output={program.onGpu} />}
    </div>
  );
}
