import { useState } from 'react';
import type { Subject } from '#common/views/charts/figure';
import { describeRun } from '#common/model/describe';
import { nameOf } from '#common/views/exports/file-name';
import { hasProgram, programFor, usualProgramRun } from '#common/views/exports/program';
import { useApp } from '../../stores/app';
import { loadSources } from '../../stores/library';
import { useWorkspace } from '../../stores/results';
import { Select } from '../../ui/Choice';
import { useLoaded } from '../../ui/hooks';
import { Line } from './Line';
import { Save } from './Save';

export function ProgramLine({ subject: { snapshot, focus } }: { subject: Subject }) {
  const variants = useApp((state) => state.facilities?.variants);
  const { value: files } = useLoaded(loadSources);
  const picked = useWorkspace().focus !== undefined;
  const [chosen, setChosen] = useState<number>();
  if (!variants || !files) return null;

  const { request, runs } = snapshot;
  const sources = { variants, files };
  const able = runs.flatMap((run, index) => (hasProgram(run, sources) ? [{ run, index }] : []));
  const usual = usualProgramRun(runs, sources, picked || !request.kernel ? focus : undefined);
  const run = chosen === undefined ? usual : runs[chosen];
  if (!run || able.length === 0) return null;
  return (
    <Line label="Program">
      <Select
        label="Which run"
        value={String(runs.indexOf(run))}
        options={able.map((each) => [String(each.index), describeRun(request, each.run)])}
        onChange={(index) => setChosen(Number(index))}
      />
      <Save
        name={`${nameOf(snapshot)} ${run.variant}`}
        extension="cu"
        make={() => programFor(snapshot, run, sources)}
      >
        Standalone .cu
      </Save>
    </Line>
  );
}
