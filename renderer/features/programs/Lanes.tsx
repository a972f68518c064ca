/** The drawing beside the timeline: a line for the host's memory, and one for each buffer's life. */
import type { Lane, Touch } from '#common/views/programs/timeline';
import { showBuffer } from '../../app/programs/line-links';

const PITCH = 20;
const [HEIGHT, MIDDLE] = [24, 12];

const xOf = (lane: number): number => PITCH * (lane + 0.5);
const widthOf = (lanes: Lane[]): number => PITCH * (lanes.length + 1);

export const LaneNames = ({ lanes }: { lanes: Lane[] }) => (
  <div className="lane-names" style={{ width: widthOf(lanes) }}>
    <span style={{ left: xOf(0) }}>host</span>
    {lanes.map(({ buffer: { number, name } }, index) => (
      <button
        key={number}
        style={{ left: xOf(index + 1) }}
        title={`Show ${name}`}
        onClick={() => showBuffer(number)}
      >
        {name}
      </button>
    ))}
  </div>
);

export function Mark({ kind, x }: { kind: Touch['kind']; x: number }) {
  if (kind === 'begins' || kind === 'ends')
    return <path className="bound" d={`M${x - 5} ${MIDDLE}h10`} />;
  return <circle className={kind} cx={x} cy={MIDDLE} r={4} />;
}

/** `at` is the step's place in the timeline. The lines go on beside whatever stands under the row. */
export function Lanes({
  lanes,
  at,
  touches = [],
}: {
  lanes: Lane[];
  at: number;
  touches?: Touch[];
}) {
  const xs = touches.map(({ lane }) => xOf(lane));
  return (
    <svg className="lanes" width={widthOf(lanes)} height={HEIGHT} aria-hidden>
      <line className="host" x1={xOf(0)} x2={xOf(0)} y1={0} y2="100%" />
      {lanes.map(
        ({ from, to }, index) =>
          from <= at &&
          at <= to && (
            <line
              key={index}
              x1={xOf(index + 1)}
              x2={xOf(index + 1)}
              y1={at === from ? MIDDLE : 0}
              y2={at === to ? MIDDLE : '100%'}
            />
          ),
      )}
      {xs.length > 1 && (
        <path className="joins" d={`M${Math.min(...xs)} ${MIDDLE}H${Math.max(...xs)}`} />
      )}
      {touches.map(({ lane, kind }, index) => (
        <Mark key={index} kind={kind} x={xOf(lane)} />
      ))}
    </svg>
  );
}
