import { CopyPlus, FileCode, Pencil } from 'lucide-react';
import { useState } from 'react';
import { bytes, count } from '#common/base/format';
import type { Run } from '#common/model/run';
import { editCopyOf, startOwnKernel } from '../../app/own-kernel';
import { useApp } from '../../stores/app';
import { useControls, useHasKernel, useRequest } from '../../stores/controls';
import { loadSources, useRecordings } from '../../stores/library';
import { changeWorkspace, useWorkspace } from '../../stores/results';
import { Button } from '../../ui/Button';
import { asOptions, Segmented, Select } from '../../ui/Choice';
import { Empty, Waiting } from '../../ui/Empty';
import { useLoaded } from '../../ui/hooks';
import { Listing } from './Listing';
import { problemOf } from '#common/model/problems/catalogue';
import { variantsOf } from '#common/model/variants';
import { type ProblemKey } from '#common/model/problems/problem-key';
import type { Subject } from '#common/views/charts/figure';
import { useExplained } from '../warp/explained';
import { useMarks } from './marks';
import { MarksKey } from './MarksKey';
import { useIsStale } from '../results/Banner';

/** What the compiler made of the kernel: here if there is a GPU, and otherwise in a recording. */
function KernelFacts({ experiment, variant }: { experiment: ProblemKey; variant: string }) {
  const preview = useControls((state) => state.preview);
  const { result } = useWorkspace();
  const kernelIn = (runs: Run[] = []) =>
    runs.find((run) => run.variant === variant && run.kernel)?.kernel;
  const own = kernelIn(preview?.plans.map(({ run }) => run)) ?? kernelIn(result?.snapshot.runs);
  const recording = useRecordings(experiment, !own)?.find(({ runs }) => kernelIn(runs));
  const kernel = own ?? kernelIn(recording?.runs);
  if (!kernel) return null;
  const { registers, sharedBytes, localBytes, maxThreadsPerBlock } = kernel;
  return (
    <>
      {' '}
      <b>{registers} registers</b> a thread, <b>{bytes(sharedBytes)} of shared memory</b> a block,{' '}
      {localBytes > 0 ? `${bytes(localBytes)} of local memory` : 'no spills'}, and at most{' '}
      {count(maxThreadsPerBlock)} threads a block
      {own ? '.' : `, as recorded on ${recording?.machine.gpu?.name}.`}
    </>
  );
}

export default function CodeView({
  subject,
  besideWarp,
}: {
  subject?: Subject;
  besideWarp?: boolean;
}) {
  const experiment = useControls((state) => state.experiment);
  // The user's own kernel has a pane to itself, so that one of these can be read beside it.
  const hasKernel = useHasKernel();
  const request = useRequest();
  const native = useApp((state) => state.facilities?.variants);
  const all = native ? variantsOf(request, native) : [];
  const variants = all.filter(({ kind, plain }) =>
    besideWarp ? plain && kind !== 'custom' : !(hasKernel && kind === 'custom'),
  );
  const { focus } = useWorkspace();
  const { value: files, problem } = useLoaded(loadSources);
  const [wantedFile, setWantedFile] = useState('');

  const replayed = useExplained(subject);

  const wanted =
    (besideWarp && replayed?.run.variant) || (focus?.variant ?? subject?.focus?.variant);
  const variant =
    variants.find(({ name }) => name === wanted) ??
    variants.find(({ kind }) => kind === 'simple') ??
    variants[0] ??
    // A problem without a solution may still have a prelude to read.
    all.find(({ sources }) => sources.length > 1);
  const name = variant?.sources.find((each) => each === wantedFile) ?? variant?.sources[0] ?? '';
  const wantedPath = name.includes('/') ? name : `tuned/${request.experiment}/${name}`;
  const text =
    (variant?.plain
      ? problemOf(request).files[name]
      : files?.find(({ path }) => path === wantedPath)?.text) ?? '';
  const isTextbook = variant?.plain && variant.kind !== 'custom' && name === variant.sources[0];
  const isExplained = isTextbook && replayed?.run.variant === variant?.name;
  const { marks, reveal } = useMarks(isExplained ? replayed : undefined, text, useIsStale());
  if (!native) return <Waiting>Loading…</Waiting>;
  if (!variant)
    return (
      <Empty icon={FileCode} title="There is no other code">
        This problem came without a solution. Your kernel is checked against its stored outputs.
      </Empty>
    );
  if (problem)
    return (
      <Empty icon={FileCode} title="The source could not be loaded">
        {problem}
      </Empty>
    );
  if (!files) return <Waiting>Loading…</Waiting>;
  const Files = variant.sources.length > 2 ? Select : Segmented;
  return (
    <>
      <div className="toolbar">
        <Select
          label="Variant"
          value={variant.name}
          options={asOptions((variants[0] ? variants : [variant]).map((each) => each.name))}
          onChange={(chosen) => changeWorkspace({ focus: { variant: chosen } })}
        />
        <h2 className="clip">{variant.summary}</h2>
        <div className="spacer" />
        {!besideWarp && (
          <Files
            label="File"
            value={name}
            options={asOptions(variant.sources)}
            onChange={setWantedFile}
          />
        )}
        {isTextbook && (
          <Button
            icon={CopyPlus}
            title="Makes this the text of your own kernel"
            onClick={() => editCopyOf(text)}
          >
            Edit a copy
          </Button>
        )}
        {variants.some(({ kind }) => kind === 'custom') && (
          <Button icon={Pencil} onClick={startOwnKernel}>
            Write your own
          </Button>
        )}
      </div>
      <Listing label={`Source of ${name}`} text={text.trimEnd()} marks={marks} reveal={reveal} />
      <MarksKey marks={marks} />
      {!besideWarp && (
        <p className="caption">
          {variant.kind === 'custom'
            ? 'A kernel of your own starts from this.'
            : 'This is the code that runs.'}
          <KernelFacts experiment={experiment} variant={variant.name} />
        </p>
      )}
    </>
  );
}
