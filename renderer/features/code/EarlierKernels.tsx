import { History } from 'lucide-react';
import { useState } from 'react';
import type { EarlierKernel } from '#common/files/settings/settings';
import { MOST_EARLIER_KERNELS } from '#common/files/settings/settings-edit';
import { dateWriter } from '#common/files/summary';
import { plural } from '#common/base/format';
import { replaceKernel, useControls } from '../../stores/controls';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choice';
import { Dialog } from '../../ui/Dialog';
import { Listing } from './Listing';
import type { ProblemKey } from '#common/model/problems/problem-key';

const writeDate = dateWriter();

const describe = ({ source, replacedAt }: EarlierKernel): string =>
  `Replaced ${writeDate(replacedAt)} · ${plural(source.trimEnd().split('\n').length, 'line')}`;

function Chooser({ kernels, onClose }: { kernels: EarlierKernel[]; onClose: () => void }) {
  const [index, setIndex] = useState('0');
  const chosen = kernels[Number(index)] ?? kernels[0];
  if (!chosen) return null;
  const bringBack = () => {
    replaceKernel(chosen.source, chosen.experiment as ProblemKey);
    onClose();
  };
  return (
    <Dialog title="Earlier kernels" onClose={onClose}>
      <div className="earlier-kernels">
        <Select
          label="Which kernel"
          value={index}
          options={kernels.map((kernel, at) => [String(at), describe(kernel)])}
          onChange={setIndex}
        />
        <Listing label="An earlier kernel" text={chosen.source} />
      </div>
      <div className="row dialog-foot">
        <p className="muted spacer">
          Your present kernel then joins this list, which keeps the last {MOST_EARLIER_KERNELS}.
        </p>
        <Button look="primary" onClick={bringBack}>
          Bring it back
        </Button>
      </div>
    </Dialog>
  );
}

/** The texts that a file, the template or another tab has replaced. `of` is their draft's key. */
export function EarlierKernels({ of: experiment }: { of: string }) {
  const { drafts, earlierKernels } = useControls();
  const [open, setOpen] = useState(false);
  const kernels = earlierKernels.filter(
    (each) => each.experiment === experiment && each.source !== drafts[experiment],
  );
  if (kernels.length === 0) return null;
  return (
    <>
      <Button icon={History} onClick={() => setOpen(true)}>
        Earlier kernels
      </Button>
      {open && <Chooser kernels={kernels} onClose={() => setOpen(false)} />}
    </>
  );
}
