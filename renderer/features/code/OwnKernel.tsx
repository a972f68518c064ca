import { FileInput, RotateCcw } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { bytes, plural } from '#common/format';
import { findingOf, type Compilation, type Diagnostic } from '#common/kernels/compilation';
import { backToTemplate, followFile } from '../../app/own-kernel';
import { desktop, lab } from '../../bridge';
import { attempt, useApp } from '../../stores/app';
import {
  editKernel,
  isTrusted,
  TYPING_PAUSE_MS,
  useControls,
  useRequest,
} from '../../stores/controls';
import { useFollowing } from '../../stores/following';
import { useWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Segmented } from '../../ui/Choice';
import { FindingNote } from '../../ui/FindingNote';
import { useLoaded, type Loaded } from '../../ui/hooks';
import { EarlierKernels } from './EarlierKernels';
import { Listing } from './Listing';

const PANES = [
  ['source', 'Source'],
  ['ptx', 'PTX'],
  ['printed', 'Printed'],
] as const;

const NO_MARKS: Diagnostic[] = [];

/** Only ever of the text on show. A compile that has been overtaken is cancelled. */
function useCompilation(): Loaded<Compilation> {
  const { experiment, params, kernel } = useRequest();
  const { options } = useControls();
  const trusted = useControls(isTrusted);
  // They change with the toolkit, which may bring a compiler.
  const facilities = useApp((state) => state.facilities);
  const compile = useMemo(
    () =>
      trusted && facilities
        ? (signal: AbortSignal) =>
            lab.compile(
              {
                request: { experiment, params, kernel },
                options: { ...options, trustKernel: trusted },
              },
              { signal },
            )
        : undefined,
    [experiment, params, kernel, options, trusted, facilities],
  );
  const loaded = useLoaded(compile, TYPING_PAUSE_MS);
  if (!trusted) return { current: true, problem: 'It has not been compiled.' };
  return loaded.current ? loaded : { current: false };
}

function Report({ value, problem, current }: Loaded<Compilation>) {
  const { compiled, diagnostics = [], architecture } = value ?? {};
  return (
    <div className="compiler-report" role="status" tabIndex={0} aria-busy={!current}>
      {diagnostics.map((each, index) => (
        <FindingNote key={index} finding={findingOf(each)} />
      ))}
      {compiled && (
        <p className="caption">
          Compiled for {architecture}: <b>{plural(compiled.registers, 'register')}</b> a thread,{' '}
          <b>{bytes(compiled.sharedBytes)} of static shared memory</b> a block, and{' '}
          {compiled.spilledBytes > 0 ? <b>{bytes(compiled.spilledBytes)} spilled</b> : 'no spills'}.
          Esc, then Tab, leaves the editor.
        </p>
      )}
      {!value && <p className="caption">{problem ?? 'Compiling…'}</p>}
    </div>
  );
}

export function OwnKernel({ source, chooser }: { source: string; chooser: ReactNode }) {
  const { experiment } = useRequest();
  const trusted = useControls(isTrusted);
  const draft = useControls((state) => state.drafts[experiment]);
  const file = useFollowing((state) =>
    state.file?.experiment === experiment ? state.file : undefined,
  );
  const printed = useWorkspace().result?.snapshot.runs.find((run) => run.printed)?.printed;
  const compilation = useCompilation();
  const [pane, setPane] = useState<(typeof PANES)[number][0]>('source');
  const others = {
    ptx: compilation.value?.compiled?.ptx ?? 'There is PTX once the kernel compiles.',
    printed: printed ?? 'The last run printed nothing. The first 16 KiB of printf appear here.',
  };

  return (
    <>
      <div className="toolbar">
        {chooser}
        <h2 className="clip">
          {file ? `Following ${file.name}` : trusted ? 'Your kernel' : 'A kernel from a file'}
        </h2>
        <div className="spacer" />
        {!trusted && draft !== undefined && (
          <Button onClick={() => editKernel(draft, experiment)}>Back to yours</Button>
        )}
        {!file && <EarlierKernels />}
        {file && <Button onClick={() => file.stop.abort()}>Stop following</Button>}
        {!file && desktop && (
          <Button
            icon={FileInput}
            title="Runs a file whenever another editor saves it"
            onClick={() => attempt(followFile)}
          >
            Follow a file…
          </Button>
        )}
        {!file && (
          <Button
            icon={RotateCcw}
            label="Back to the template"
            onClick={() => attempt(backToTemplate)}
          />
        )}
        <Segmented label="Pane" value={pane} options={PANES} onChange={setPane} />
      </div>
      <div className="pane" hidden={pane !== 'source'}>
        <Listing
          label="Your kernel"
          text={source}
          diagnostics={
            compilation.current ? (compilation.value?.diagnostics ?? NO_MARKS) : undefined
          }
          editor={
            trusted && !file
              ? { id: experiment, onChange: (typed) => editKernel(typed, experiment) }
              : undefined
          }
        />
      </div>
      {pane !== 'source' && (
        <pre className="listing-code plain" tabIndex={0}>
          {others[pane]}
        </pre>
      )}
      <Report {...compilation} />
    </>
  );
}
