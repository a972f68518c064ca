import { Grid3x3, RotateCcw } from 'lucide-react';
import { useState } from 'react';
import { bytes, count, plural } from '#common/base/format';
import {
  CELL_BYTES,
  rowsOf,
  type BufferCellType,
  type BufferLayout,
  type ProgramBuffer,
} from '#common/model/program-run';
import { chooseMoment, withType } from '#common/views/programs/moments';
import { changeProgramWorkspace, useProgramWorkspace, type Check } from '../../stores/programs';
import { Button } from '../../ui/Button';
import { asOptions, Select } from '../../ui/Choice';
import { Empty } from '../../ui/Empty';
import { BufferPicture } from './BufferPicture';
import { LaunchChooser } from './LaunchChooser';

interface LayoutProps {
  buffer: ProgramBuffer;
  layout: BufferLayout;
  onChange: (layout?: BufferLayout) => void;
}

/** A buffer is only bytes. This says how to read them. */
function LayoutTools({ buffer, layout, onChange }: LayoutProps) {
  const [typed, setTyped] = useState<string>();
  const most = Math.max(
    1,
    Math.floor((layout.pitchBytes ?? buffer.bytes) / CELL_BYTES[layout.type]),
  );
  const isWidth = (text: string) => /^[1-9]\d*$/.test(text) && Number(text) <= most;
  function type(text: string): void {
    setTyped(text);
    if (isWidth(text)) onChange({ ...layout, cols: Number(text) });
  }
  return (
    <div className="toolbar layout-tools">
      <span>{bytes(buffer.bytes)}, read as</span>
      <Select
        label="Type"
        value={layout.type}
        options={asOptions(Object.keys(CELL_BYTES))}
        onChange={(chosen) => onChange(withType(layout, chosen as BufferCellType))}
      />
      <span>in {plural(rowsOf(buffer.bytes, layout), 'row')} of</span>
      <input
        aria-label="Width"
        title={`From 1 to ${count(most)} cells`}
        aria-invalid={typed !== undefined && !isWidth(typed)}
        inputMode="numeric"
        value={typed ?? layout.cols}
        onChange={(event) => type(event.target.value)}
        onBlur={() => setTyped(undefined)}
      />
      {layout !== buffer.layout && (
        <Button
          look="quiet"
          small
          icon={RotateCcw}
          label="As its kernels use it"
          onClick={() => onChange()}
        />
      )}
    </div>
  );
}

export function BufferView({ snapshot, job }: Check) {
  const { layouts = {}, buffer: wantedBuffer, launch: wantedLaunch } = useProgramWorkspace();
  const [{ program }] = snapshot.runs;
  const { buffer, launch, launches } = chooseMoment(program, wantedBuffer, wantedLaunch);
  if (!buffer) return <Empty icon={Grid3x3} title="It allocated no buffer" />;
  const layout = (Object.hasOwn(layouts, buffer.name) && layouts[buffer.name]) || buffer.layout;
  return (
    <>
      <div className="toolbar">
        <Select
          label="Buffer"
          value={String(buffer.number)}
          options={program.buffers.map(({ number, name, kind }) => [
            String(number),
            kind === 'device' ? name : `${name} (${kind})`,
          ])}
          onChange={(number) => changeProgramWorkspace({ buffer: Number(number) })}
        />
        {launch && (
          <LaunchChooser
            prefix="After launch"
            launches={launches}
            value={launch}
            onChange={(number) =>
              changeProgramWorkspace({ buffer: buffer.number, launch: number, inKernel: undefined })
            }
          />
        )}
      </div>
      {launch ? (
        <>
          <LayoutTools
            buffer={buffer}
            layout={layout}
            onChange={(next) =>
              changeProgramWorkspace({ layouts: { ...layouts, [buffer.name]: next } })
            }
          />
          <BufferPicture
            key={buffer.number}
            job={job}
            buffer={buffer}
            launch={launch}
            layout={layout}
          />
        </>
      ) : (
        <Empty icon={Grid3x3} title={`No kernel ran while ${buffer.name} was there`} />
      )}
    </>
  );
}
