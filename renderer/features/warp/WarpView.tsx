import { Rows3 } from 'lucide-react';
import type { Subject } from '#common/views/charts/figure';
import { sameJson } from '#common/base/collections';
import type { Picture } from '#common/views/pictures/picture';
import type { Run } from '#common/model/run';
import { describeCost } from '#common/views/code/cost-bars';
import { threadsPicture, warpPicture, whyUnordered } from '#common/views/code/kernel-pictures';
import { chooseWarp, placesToShow } from '#common/views/code/warp-choice';
import { perform } from '../../app/commands';
import { chooseInKernel } from '../../app/explaining';
import { useTheme } from '../../stores/app';
import { useIsRunning } from '../../stores/results';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choice';
import { Empty, Waiting } from '../../ui/Empty';
import { useSize } from '../../ui/hooks';
import { useExplained, useKernelChoice } from './explained';
import { Stepper } from './Stepper';
import './warp.css';

const TALLEST = 440;

/** The user's text is escaped where the picture is made. */
function Drawing({ picture }: { picture: Picture }) {
  const theme = useTheme();
  const [{ width, height }, measure] = useSize();
  const canvas = { theme, width, height: Math.min(height, TALLEST) };
  return (
    <div className="drawing" ref={measure}>
      <svg
        width={width}
        height={height}
        role="img"
        aria-label={picture.title}
        dangerouslySetInnerHTML={{ __html: width > 0 ? picture.draw(canvas).text : '' }}
      />
    </div>
  );
}

function NoWarp({ run }: { run?: Run }) {
  if (useIsRunning()) return <Waiting>Replaying…</Waiting>;
  const why = run?.costs
    ? 'A large sweep keeps none, and a kernel has none until it reads, writes or branches.'
    : run?.findings.find(({ code }) => code === 'hazards-not-checked' || run.status !== 'ok')
        ?.message;
  return (
    <Empty
      icon={Rows3}
      title="No warp to show yet"
      action={!run && <Button onClick={() => perform('run')}>Run</Button>}
    >
      {why ??
        'A warp is 32 threads that run together. A replay of your kernel shows what each of them touches.'}
    </Empty>
  );
}

export function WarpView({ subject }: { subject?: Subject }) {
  const explained = useExplained(subject);
  const choice = useKernelChoice(explained);
  if (!explained) return <NoWarp />;
  const { run } = explained;
  const finding = run.findings[choice?.finding ?? -1];
  const threads = threadsPicture(finding, run);
  const chosen = threads ? undefined : chooseWarp(run, choice);
  const picture = threads ?? (chosen && warpPicture(chosen, run));
  if (!picture) return <NoWarp run={run} />;

  const places = placesToShow(run);
  const current = places.findIndex((place) =>
    sameJson(
      place.choice,
      chosen
        ? { line: chosen.choice.line, site: chosen.choice.site }
        : { finding: choice?.finding },
    ),
  );
  const cost = run.costs?.find(({ line }) => line === chosen?.site.line);
  return (
    <>
      <div className="toolbar warp-tools">
        <Select
          label="What to show"
          value={String(current)}
          options={places.map(({ label }, index) => [String(index), label])}
          onChange={(index) => chooseInKernel(explained, places[Number(index)]?.choice ?? {})}
        />
        {chosen && (
          <>
            <Stepper
              noun="warp"
              text={`Warp ${chosen.step.warp}`}
              values={chosen.warps}
              value={chosen.step.warp}
              onChange={(warp) => chooseInKernel(explained, { ...chosen.choice, warp })}
            />
            <Stepper
              noun="turn"
              text={`Turn ${chosen.step.turn + 1}`}
              values={chosen.turns}
              value={chosen.step.turn}
              onChange={(turn) => chooseInKernel(explained, { ...chosen.choice, turn })}
            />
          </>
        )}
      </div>
      <p className="warp-sentence" role="status">
        {(finding && whyUnordered(finding, run)) ?? picture.caption}
      </p>
      <Drawing picture={picture} />
      {cost && (
        <p className="caption">
          Line {cost.line} in all: {describeCost(cost)}.
        </p>
      )}
    </>
  );
}
