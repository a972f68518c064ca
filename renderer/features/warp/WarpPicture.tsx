import type { ReactNode } from 'react';
import type { Replayed } from '#common/views/code/replayed';
import { sameJson } from '#common/base/collections';
import type { Picture } from '#common/views/pictures/picture';
import { describeCost } from '#common/views/code/cost-bars';
import { threadsPicture, warpPicture, whyUnordered } from '#common/views/code/kernel-pictures';
import { chooseWarp, placesToShow, type KernelChoice } from '#common/views/code/warp-choice';
import { useTheme } from '../../stores/app';
import { Select } from '../../ui/Choice';
import { useSize } from '../../ui/hooks';
import { Stepper } from './Stepper';
import './warp.css';
import { WithTerms } from '../../ui/Term';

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

interface Props {
  run: Replayed;
  choice?: KernelChoice;
  onChoose: (choice: KernelChoice) => void;
  /** They come first in its toolbar. */
  tools?: ReactNode;
  /** Stands in its place if the run has nothing to draw. */
  otherwise: ReactNode;
}

/** One warp at one line, or the threads of a finding, with the means to choose another. */
export function WarpPicture({ run, choice, onChoose, tools, otherwise }: Props) {
  const finding = run.findings[choice?.finding ?? -1];
  const threads = threadsPicture(finding, run);
  const chosen = threads ? undefined : chooseWarp(run, choice);
  const picture = threads ?? (chosen && warpPicture(chosen, run));
  if (!picture) return otherwise;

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
        {tools}
        <Select
          label="What to show"
          value={String(current)}
          options={places.map(({ label }, index) => [String(index), label])}
          onChange={(index) => onChoose(places[Number(index)]?.choice ?? {})}
        />
        {chosen && (
          <>
            <Stepper
              noun="warp"
              text={`Warp ${chosen.step.warp}`}
              values={chosen.warps}
              value={chosen.step.warp}
              onChange={(warp) => onChoose({ ...chosen.choice, warp })}
            />
            <Stepper
              noun="turn"
              text={`Turn ${chosen.step.turn + 1}`}
              values={chosen.turns}
              value={chosen.step.turn}
              onChange={(turn) => onChoose({ ...chosen.choice, turn })}
            />
          </>
        )}
      </div>
      <p className="warp-sentence" role="status">
        <WithTerms text={(finding && whyUnordered(finding, run)) ?? picture.caption} />
      </p>
      <Drawing picture={picture} />
      {cost && (
        <p className="caption">
          Line {cost.line} in all: <WithTerms text={describeCost(cost)} />.
        </p>
      )}
    </>
  );
}
