import { BookmarkPlus, Play, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { InputError } from '#common/base/errors';
import { count } from '#common/base/format';
import { sharedBytesParam } from '#common/model/source/own-kernel';
import { readReal } from '#common/base/params/numbers';
import type { Param } from '#common/base/params/param';
import { defaultRequest } from '#common/model/request';
import { runOptionsSchema } from '#common/model/request-schema';
import { perform, shortcutOf } from '../../app/commands';
import { useApp } from '../../stores/app';
import {
  changeOptions,
  changeRequest,
  currentRequest,
  replaceRequest,
  useControls,
  useProblem,
  useRequest,
} from '../../stores/controls';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choice';
import { LaunchPreview } from './LaunchPreview';
import { OverBudget } from './OverBudget';
import { ParamField } from './ParamField';
import { SweepEditor } from './SweepEditor';
import { TextField } from './TextField';
import { Variants } from './Variants';
import './controls.css';
import { TermLabel } from '../../ui/Term';

const Group = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="group">
    <h2>
      <TermLabel text={title} />
    </h2>
    {children}
  </section>
);

function readBudget(text: string): number {
  const seconds = runOptionsSchema.shape.budgetSeconds.safeParse(
    readReal(text.replace(/\s*s\s*$/, '')),
  ).data;
  if (seconds === undefined) throw new InputError('The budget must be above 0, and at most a day.');
  return seconds;
}

function SharedBytes() {
  const { kernel } = useRequest();
  if (!kernel) return null;
  return (
    <TextField
      label={sharedBytesParam.label}
      help={sharedBytesParam.help}
      value={kernel.sharedBytes ?? 0}
      read={(text) => sharedBytesParam.read(text)}
      write={count}
      onChange={(sharedBytes) => changeRequest({ kernel: { ...kernel, sharedBytes } })}
    />
  );
}

function Options() {
  const { device, budgetSeconds } = useControls((state) => state.options);
  const gpus = useApp((state) => state.facilities?.gpus) ?? [];
  const devices = [
    ['auto', 'automatic'],
    ['cpu', 'CPU, with replays'],
    ...gpus.map(({ name }, index) => [`gpu:${index}`, `${index}: ${name}`] as const),
  ] as const;
  return (
    <Group title="Measuring">
      <div className="field">
        <span>Device</span>
        <Select
          label="Device"
          value={device}
          options={devices}
          onChange={(chosen) => changeOptions({ device: chosen })}
        />
      </div>
      <TextField
        label="Budget"
        help="A baseline that takes longer than this for one pass is skipped"
        value={budgetSeconds}
        read={readBudget}
        write={(seconds) => `${seconds} s`}
        onChange={(seconds) => changeOptions({ budgetSeconds: seconds })}
      />
    </Group>
  );
}

export function Controls() {
  const experiment = useProblem();
  const fields = (wanted: (name: string, param: Param) => boolean) =>
    Object.entries(experiment.params)
      .filter(([name, param]) => wanted(name, param))
      .map(([name, param]) => <ParamField key={name} name={name} param={param} />);
  const isSize = (name: string) => experiment.sizeParams.includes(name);
  const handling = fields((_, { scope }) => scope === 'gpu');
  const reset = () => {
    const { problem, kernel } = currentRequest();
    // A teacher's problem is there to be solved, so its editor stays.
    replaceRequest({ ...defaultRequest(experiment.name, problem), ...(problem && { kernel }) });
  };
  const data = fields((name, { scope }) => scope === 'data' && !isSize(name));

  return (
    <section className="controls" aria-label="Controls">
      <header>
        <h1 title={experiment.summary}>{experiment.title}</h1>
        <Button look="quiet" icon={RotateCcw} label="Back to the defaults" onClick={reset} />
      </header>
      <div className="controls-scroll">
        <div className="groups">
          <Group title="Size">{fields(isSize)}</Group>
          <Group title={experiment.params.block ? 'Launch' : 'Copy'}>
            {experiment.params.block ? fields((_, { scope }) => scope === 'launch') : handling}
            <SharedBytes />
            <LaunchPreview />
          </Group>
          <Group title="Variants">
            <Variants />
          </Group>
          {experiment.params.block && handling.length > 0 && (
            <Group title="On the GPU">{handling}</Group>
          )}
          {data.length > 0 && <Group title="Data">{data}</Group>}
          <Group title="Sweep">
            <SweepEditor />
          </Group>
          <Options />
        </div>
      </div>
      <OverBudget />
      <div className="controls-foot">
        <Button look="primary" icon={Play} title={shortcutOf('run')} onClick={() => perform('run')}>
          Run
        </Button>
        <Button
          icon={BookmarkPlus}
          label="Save as a preset"
          onClick={() => perform('savePreset')}
        />
      </div>
    </section>
  );
}
