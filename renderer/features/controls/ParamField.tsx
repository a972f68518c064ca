import { Dices } from 'lucide-react';
import { groupBy, unique } from '#common/base/collections';
import { describeValue } from '#common/model/describe';
import { list, shape } from '#common/base/format';
import type { Param, ParamValue } from '#common/base/params/param';
import { isOwnRun } from '#common/model/source/own-kernel';
import { isSwept } from '#common/model/sweep';
import {
  changeParams,
  markUnreadable,
  useControls,
  useKey,
  useRequest,
  useUnreadable,
} from '../../stores/controls';
import { Button } from '../../ui/Button';
import { Segmented, Select } from '../../ui/Choice';
import { FindingNote } from '../../ui/FindingNote';
import { TextField } from './TextField';
import { isTooSmallToRate } from '#common/measuring/rates';
import { TermLabel } from '../../ui/Term';

/** What planning holds against one parameter. Several variants often have the same finding. */
function Findings({ name, label }: { name: string; label: string }) {
  const plans = useControls((state) => state.preview?.plans) ?? [];
  const [unreadable, request] = [useUnreadable(label), useRequest()];
  // They would be about the field's old value.
  if (unreadable) return null;
  const all = plans.flatMap(({ run }) => run.findings).filter(({ param }) => param === name);
  const grave = all.filter(({ severity }) => severity === 'error');
  // A note is advice on speed.
  const others = isTooSmallToRate(request)
    ? all.filter(({ severity }) => severity !== 'note')
    : all;
  return [...groupBy(grave.length > 0 ? grave : others, ({ code }) => code)].map(
    ([code, [finding]]) =>
      finding && <FindingNote key={code} finding={finding} onFix={changeParams} />,
  );
}

function Beside({ name, label, value }: { name: string; label: string; value: ParamValue }) {
  const unreadable = useUnreadable(label);
  const plans = useControls((state) => state.preview?.plans);
  const [experiment, { params }] = [useKey(), useRequest()];
  if (name === 'seed') {
    const reseed = () =>
      changeParams({ seed: String(crypto.getRandomValues(new Uint32Array(1))[0]) });
    return <Button icon={Dices} label="Another seed" onClick={reseed} />;
  }
  if (name !== 'grid') return null;
  const plan =
    plans?.find(({ run }) => isOwnRun(run) && run.launch) ??
    plans?.find(({ run }) => String(run.launch?.block) === String(params.block)) ??
    plans?.find(({ ownsBlock }) => ownsBlock);
  const grid = plan?.run.launch?.grid;
  if (value === 'auto' && !unreadable)
    return grid && <span className="resolved">{shape(grid)}</span>;
  const automatic = () => {
    markUnreadable(experiment, label);
    changeParams({ grid: 'auto' });
  };
  return <Button onClick={automatic}>auto</Button>;
}

/** The blocks that chosen kernels set for themselves, and whether any other heeds the control. */
function useOwnBlocks(): { blocks: string; variants: string; isHeeded: boolean } | undefined {
  const plans = useControls((state) => state.preview?.plans) ?? [];
  const owners = plans.filter(({ ownsBlock }) => ownsBlock).map(({ run }) => run);
  if (owners.length === 0) return undefined;
  return {
    blocks: list(unique(owners.flatMap(({ launch }) => (launch ? shape(launch.block) : [])))),
    variants: list(unique(owners.map(({ variant }) => variant))),
    isHeeded: plans.some(({ ownsBlock }) => ownsBlock === false),
  };
}

export function ParamField({ name, param }: { name: string; param: Param }) {
  const request = useRequest();
  const value = request.params[name] ?? param.default;
  const { label, help, choices } = param;
  const change = (next: ParamValue) => changeParams({ [name]: next });
  const Chooser = choices && choices.length > 2 ? Select : Segmented;
  const ownBlocks = useOwnBlocks();
  const own = name === 'block' ? ownBlocks : undefined;
  if (isSwept(request, name)) {
    return (
      <div className="field" title={help}>
        <span>{label}</span>
        <span className="swept">set by the sweep</span>
      </div>
    );
  }
  return (
    <>
      {own && !own.isHeeded ? (
        <div className="field" title="BLOCK_X and BLOCK_Y in the source set the block">
          <span>{label}</span>
          <span className="swept clip">set by the kernel</span>
        </div>
      ) : choices ? (
        <div className="field" title={help}>
          <span>
            <TermLabel text={label} />
          </span>
          <Chooser
            label={label}
            value={param.write(value)}
            options={choices.map((each) => [param.write(each), param.write(each)])}
            onChange={(text) => change(param.read(text))}
          />
        </div>
      ) : (
        <TextField
          label={label}
          help={help}
          value={value}
          read={(text) => param.read(text)}
          write={(shown) => describeValue(name, shown)}
          onChange={change}
          after={<Beside name={name} label={label} value={value} />}
        />
      )}
      {own && (
        <p className="muted">
          The source of {own.variants} sets {own.blocks}.
        </p>
      )}
      <Findings name={name} label={label} />
    </>
  );
}
