import { Copy } from 'lucide-react';
import { describeSize } from '#common/model/describe';
import { problemOf } from '#common/model/problems/catalogue';
import type { Facilities } from '#common/model/machine';
import { clangCommand } from '#common/base/install-commands';
import { whyNoClang } from '#common/planning/availability';
import { isSmall, smallSizeFor } from '#common/planning/replay-as-typed';
import { attempt, toast, useApp } from '../../stores/app';
import { changeParams, isTrusted, useControls, useRequest } from '../../stores/controls';
import { Button } from '../../ui/Button';

function GetClang({ facilities }: { facilities: Facilities }) {
  const command = clangCommand(facilities.system.platform);
  const copy = () => navigator.clipboard.writeText(command).then(() => toast('Copied.'));
  return (
    <div className="replay-hint lacking" role="note">
      <p>
        {whyNoClang(facilities)?.reason} Run <code>{command}</code>, and start Warpscope again.
      </p>
      <Button small icon={Copy} label="Copy the command" onClick={() => attempt(copy)} />
    </div>
  );
}

/** What stands between the user and findings that come as they type. */
export function ReplayHint() {
  const request = useRequest();
  const facilities = useApp((state) => state.facilities);
  const replays = useControls(
    (state) => isTrusted(state) && state.preview && !state.preview.machine.gpu,
  );
  if (facilities && whyNoClang(facilities)) return <GetClang facilities={facilities} />;
  const small = replays && !isSmall(request) && smallSizeFor(request);
  if (!small) return null;
  return (
    <p className="replay-hint" role="note">
      At this size it waits for Run. A small one replays as you type.{' '}
      <button className="link" onClick={() => changeParams(small)}>
        Use {describeSize(problemOf(request), { ...request.params, ...small })}
      </button>
    </p>
  );
}
