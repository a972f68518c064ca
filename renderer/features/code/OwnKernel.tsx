import { FileInput, ListChecks, RotateCcw } from 'lucide-react';
import { useState } from 'react';
import type { Subject } from '#common/views/charts/figure';
import type { Diagnostic } from '#common/compiling/messages';
import { perform } from '../../app/commands';
import { backToTemplate, followFile } from '../../app/own-kernel';
import { desktop } from '../../bridge';
import { attempt } from '../../stores/app';
import {
  editKernel,
  hasForeignKernel,
  useControls,
  useKey,
  useRequest,
} from '../../stores/controls';
import { useFollowing } from '../../stores/following';
import { Button } from '../../ui/Button';
import { Segmented } from '../../ui/Choice';
import { useExplained } from '../warp/explained';
import { CompilerReport, useCompilation } from './CompilerReport';
import { EarlierKernels } from './EarlierKernels';
import { Listing } from './Listing';
import { useMarks } from './marks';
import { MarksKey } from './MarksKey';
import { ReplayHint } from './ReplayHint';
import { ownRunOf } from '#common/views/code/line-notes';
import { useIsStale } from '../results/Banner';

const PANES = [
  ['source', 'Source'],
  ['ptx', 'PTX'],
  ['printed', 'Printed'],
] as const;

const NO_MARKS: Diagnostic[] = [];

export default function OwnKernel({ subject }: { subject?: Subject }) {
  const [experiment, { kernel: { source = '' } = {} }] = [useKey(), useRequest()];
  const isOwn = !useControls(hasForeignKernel);
  const draft = useControls((state) => state.drafts[experiment]);
  const file = useFollowing((state) =>
    state.file?.experiment === experiment ? state.file : undefined,
  );
  const explained = useExplained(subject, ownRunOf);
  const { marks, reveal } = useMarks(explained, source, useIsStale());
  const compilation = useCompilation();
  const [pane, setPane] = useState<(typeof PANES)[number][0]>('source');
  const others = {
    ptx: compilation.value?.compiled?.ptx ?? 'There is PTX once the kernel compiles.',
    printed:
      explained?.run.printed ??
      'The last run printed nothing. The first 16 KiB of printf appear here.',
  };

  return (
    <>
      <div className="toolbar">
        <h2 className="clip">
          {file ? `Following ${file.name}` : isOwn ? 'Your kernel' : 'A kernel from a file'}
        </h2>
        <div className="spacer" />
        {isOwn && (
          <Button icon={ListChecks} onClick={() => perform('testCases')}>
            Test all cases
          </Button>
        )}
        {!isOwn && draft !== undefined && (
          <Button onClick={() => editKernel(draft, experiment)}>Back to yours</Button>
        )}
        {!file && <EarlierKernels of={experiment} />}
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
        {!file && <Button icon={RotateCcw} label="Back to the template" onClick={backToTemplate} />}
        <Segmented label="Pane" value={pane} options={PANES} onChange={setPane} />
      </div>
      <ReplayHint />
      <div className="pane" hidden={pane !== 'source'}>
        <Listing
          label="Your kernel"
          text={source}
          marks={marks}
          reveal={reveal}
          diagnostics={
            compilation.current ? (compilation.value?.diagnostics ?? NO_MARKS) : undefined
          }
          editor={
            isOwn && !file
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
      <MarksKey marks={marks} />
      <CompilerReport {...compilation} />
    </>
  );
}
