import { useMemo } from 'react';
import { bytes, plural } from '#common/base/format';
import { findingOf, type Compilation, type Compiled } from '#common/compiling/compilation';
import { explain } from '#common/model/unavailability';
import { lab } from '../../bridge';
import { useApp } from '../../stores/app';
import { isTrusted, TYPING_PAUSE_MS, useControls, useRequest } from '../../stores/controls';
import { FindingNote } from '../../ui/FindingNote';
import { useLoaded, type Loaded } from '../../ui/hooks';
import { Term } from '../../ui/Term';

/** Only ever of the text on show. A compile that has been overtaken is cancelled. */
export function useCompilation(): Loaded<Compilation> {
  const { experiment, problem: ownProblem, params, kernel } = useRequest();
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
                request: { experiment, problem: ownProblem, params, kernel },
                options: { ...options, trustKernel: trusted },
              },
              { signal },
            )
        : undefined,
    [experiment, ownProblem, params, kernel, options, trusted, facilities],
  );
  const loaded = useLoaded(compile, TYPING_PAUSE_MS);
  if (!trusted) return { current: true, problem: 'It has not been compiled.' };
  return loaded.current ? loaded : { current: false };
}

/** Only NVIDIA's compiler knows a kernel's registers. */
function Resources({
  registers,
  sharedBytes,
  spilledBytes,
  architecture,
}: Compiled & { architecture?: string }) {
  const shared = (
    <b>
      {bytes(sharedBytes)} of static <Term of="sharedMemory">shared memory</Term>
    </b>
  );
  if (registers === 0) return <>Compiled, with {shared} a block.</>;
  return (
    <>
      Compiled for {architecture}:{' '}
      <b>
        <Term of="register">{plural(registers, 'register')}</Term>
      </b>{' '}
      a thread, {shared}, and{' '}
      <Term of="spill">
        {spilledBytes > 0 ? <b>{bytes(spilledBytes)} spilled</b> : 'no spills'}
      </Term>
      .
    </>
  );
}

export function CompilerReport({ value, problem, current }: Loaded<Compilation>) {
  const { compiled, diagnostics = [], architecture, noReplay } = value ?? {};
  return (
    <div className="compiler-report" role="status" tabIndex={0} aria-busy={!current}>
      {diagnostics.map((each, index) => (
        <FindingNote key={index} finding={findingOf(each)} />
      ))}
      {noReplay?.code === 'unsupported' && (
        <FindingNote
          finding={{ code: noReplay.code, severity: 'warning', message: explain(noReplay) }}
        />
      )}
      {compiled && (
        <p className="caption">
          <Resources {...compiled} architecture={architecture} /> Esc leaves the editor.
        </p>
      )}
      {!value && <p className="caption">{problem ?? 'Compiling…'}</p>}
    </div>
  );
}
