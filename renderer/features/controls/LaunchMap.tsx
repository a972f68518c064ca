import { clamp, range } from '#common/base/collections';
import type { Domain } from '#common/model/problems/problem';
import { UNWRITTEN_COLOUR } from '#common/views/pictures/layers';
import { area } from '#common/model/geometry';
import type { Launch } from '#common/model/run';

const [WIDTH, HEIGHT] = [104, 104];
/** A fringe of idle threads or missed cells is drawn at least this wide, however thin it is. */
const THINNEST = 4;
const MOST_LINES = 34;

/** One direction: where the data and the grid end, and where the blocks meet. */
function measure(data: number, block: number, blocks: number, pixels: number) {
  const reach = block * blocks;
  const shorter =
    data === reach
      ? pixels
      : clamp(
          (pixels * Math.min(data, reach)) / Math.max(data, reach),
          THINNEST,
          pixels - THINNEST,
        );
  const [dataEnd, gridEnd] = data > reach ? [pixels, shorter] : [shorter, pixels];
  const every = Math.ceil(blocks / MOST_LINES);
  const lines = range(Math.ceil(blocks / every) - 1).map(
    (line) => (gridEnd * (line + 1) * every) / blocks,
  );
  const threads =
    reach <= MOST_LINES ? range(reach).map((thread) => (gridEnd * thread) / reach) : [];
  return { dataEnd, gridEnd, lines, threads, thinned: every > 1 };
}

/** The blocks, drawn over the data. */
export function LaunchMap({
  domain,
  launch: { block, grid },
  description,
}: {
  domain: Domain;
  launch: Launch;
  description: string;
}) {
  const flat = domain.kind === 'list';
  const tallness = flat
    ? 0.3
    : clamp(
        Math.max(domain.rows, block[1] * grid[1]) / Math.max(domain.cols, block[0] * grid[0]),
        0.3,
        1 / 0.3,
      );
  const [width, height] = [WIDTH * Math.min(1, 1 / tallness), HEIGHT * Math.min(1, tallness)];
  const x = flat
    ? measure(domain.length, area(block), area(grid), width)
    : measure(domain.cols, block[0], grid[0], width);
  const y = flat ? measure(1, 1, 1, height) : measure(domain.rows, block[1], grid[1], height);
  const lines = (along: typeof x, path: (at: number) => string) => (
    <path
      className="map-lines"
      d={along.lines.map(path).join('')}
      opacity={along.thinned ? 0.3 : 0.75}
    />
  );
  return (
    <svg
      className="launch-map"
      width={WIDTH + 2}
      height={height + 2}
      viewBox={`-1 -1 ${WIDTH + 2} ${height + 2}`}
      role="img"
      aria-label={description}
    >
      <pattern
        id="idle"
        width="4"
        height="4"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <line className="map-idle" x1="2" x2="2" y2="4" />
      </pattern>
      <rect width={x.dataEnd} height={y.dataEnd} fill={UNWRITTEN_COLOUR} />
      <rect width={x.gridEnd} height={y.gridEnd} className="map-under" />
      <rect width={x.gridEnd} height={y.gridEnd} fill="url(#idle)" />
      <rect
        width={Math.min(x.dataEnd, x.gridEnd)}
        height={Math.min(y.dataEnd, y.gridEnd)}
        className="map-covered"
      />
      <path
        className="map-lines"
        opacity={0.25}
        d={[
          ...x.threads.map((at) => `M${at} 0v${y.gridEnd}`),
          ...y.threads.map((at) => `M0 ${at}h${x.gridEnd}`),
        ].join('')}
      />
      {lines(x, (at) => `M${at} 0v${y.gridEnd}`)}
      {lines(y, (at) => `M0 ${at}h${x.gridEnd}`)}
      <rect width={x.gridEnd} height={y.gridEnd} className="map-grid" />
    </svg>
  );
}
