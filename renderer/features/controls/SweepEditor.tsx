import { Plus, X } from 'lucide-react';
import { problemOf } from '#common/model/problems/catalogue';
import { isConstant } from '#common/model/source/own-kernel';
import { suggestedAxis } from '#common/planning/ready-sweeps';
import { joinValues, readSweep, sweepParam, sweepParams, type Axis } from '#common/model/sweep';
import { splitValues } from '#common/base/params/lists';
import { attempt } from '../../stores/app';
import { changeRequest, useRequest } from '../../stores/controls';
import { Button } from '../../ui/Button';
import { asOptions, Select } from '../../ui/Choice';
import { TextField } from './TextField';

const MOST_AXES = 2;

export function SweepEditor() {
  const request = useRequest();
  const { sweep = [], kernel } = request;
  const problem = problemOf(request);
  const change = (axes: Axis[]) =>
    changeRequest({ sweep: axes.length > 0 ? readSweep(problem, axes, kernel) : undefined });
  const replace = (index: number, axis: Axis) =>
    change(sweep.map((each, at) => (at === index ? axis : each)));
  const namesBeside = (others: Axis[]) =>
    Object.keys(sweepParams(problem, kernel)).filter((candidate) => {
      try {
        return readSweep(
          problem,
          [...others, { name: candidate, values: [sweepParam(problem, candidate).default] }],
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
        const param = sweepParam(problem, axis.name);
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
                onChange={(chosen) => attempt(() => replace(index, suggestedAxis(request, chosen)))}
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
                once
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
            onClick={() => attempt(() => change([...sweep, suggestedAxis(request, next)]))}
          >
            {sweep.length > 0 ? 'Sweep another' : 'Sweep a parameter'}
          </Button>
        </div>
      )}
    </>
  );
}
