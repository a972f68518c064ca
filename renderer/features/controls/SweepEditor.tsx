import { Plus, X } from 'lucide-react';
import { unique } from '#common/collections';
import { experimentNamed } from '#common/experiments';
import { constantsIn, isConstant } from '#common/kernels/source';
import type { ParamValue } from '#common/params/param';
import type { Request } from '#common/request';
import {
  joinValues,
  readSweep,
  splitValues,
  sweepParam,
  sweepParams,
  type Axis,
} from '#common/sweep';
import { attempt } from '../../stores/app';
import { changeRequest, useRequest } from '../../stores/controls';
import { Button } from '../../ui/Button';
import { asOptions, Select } from '../../ui/Choice';
import { TextField } from './TextField';

const MOST_AXES = 2;

function suggested({ experiment: own, params, kernel }: Request, name: string): Axis {
  const experiment = experimentNamed(own);
  const constant = constantsIn(kernel)[name];
  if (constant !== undefined)
    return {
      name,
      values: unique([0.25, 0.5, 1, 2].map((factor) => Math.ceil(constant * factor))),
    };
  const known: Record<string, ParamValue[]> = {
    blockX: [8, 16, 32, 64, 128, 256],
    blockY: [1, 2, 4, 8],
    block: [
      [64, 1],
      [256, 1],
      [16, 16],
      [32, 32],
    ],
    seed: ['1', '2', '3', '4'],
  };
  const param = sweepParam(experiment, name);
  const sizes =
    name === 'size' || experiment.sizeParams.includes(name)
      ? experiment.sizes.slice(0, 6)
      : undefined;
  return {
    name,
    values: known[name] ?? sizes ?? [...(param.choices ?? [params[name] ?? param.default])],
  };
}

export function SweepEditor() {
  const request = useRequest();
  const { experiment: name, sweep = [], kernel } = request;
  const experiment = experimentNamed(name);
  const change = (axes: Axis[]) =>
    changeRequest({ sweep: axes.length > 0 ? readSweep(experiment, axes, kernel) : undefined });
  const replace = (index: number, axis: Axis) =>
    change(sweep.map((each, at) => (at === index ? axis : each)));
  const namesBeside = (others: Axis[]) =>
    Object.keys(sweepParams(experiment, kernel)).filter((candidate) => {
      try {
        return readSweep(
          experiment,
          [...others, { name: candidate, values: [sweepParam(experiment, candidate).default] }],
          kernel,
        );
      } catch {
        return false;
      }
    });
  const free = namesBeside(sweep);
  const next =
    free.find(isConstant) ?? (sweep[0]?.name === 'blockX' ? 'blockY' : free[0]) ?? 'size';

  return (
    <>
      {sweep.map((axis, index) => {
        const param = sweepParam(experiment, axis.name);
        const others = sweep.filter((each) => each !== axis);
        return (
          <TextField
            key={axis.name}
            label={`Values of ${axis.name}`}
            heading={
              <Select
                label={`Sweep ${index + 1}`}
                value={axis.name}
                options={asOptions(namesBeside(others))}
                onChange={(chosen) => attempt(() => replace(index, suggested(request, chosen)))}
              />
            }
            value={axis.values}
            read={(text) => splitValues(text).map((value) => param.read(value))}
            write={(values) => joinValues(param, values, ' ')}
            onChange={(values) => replace(index, { ...axis, values })}
            after={
              <Button
                look="quiet"
                small
                icon={X}
                label={`Stop sweeping ${axis.name}`}
                onClick={() => change(others)}
              />
            }
          />
        );
      })}
      {sweep.length < MOST_AXES && (
        <div>
          <Button
            small
            icon={Plus}
            onClick={() => attempt(() => change([...sweep, suggested(request, next)]))}
          >
            {sweep.length > 0 ? 'Sweep another' : 'Sweep a parameter'}
          </Button>
        </div>
      )}
    </>
  );
}
