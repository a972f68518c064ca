import { LoaderCircle, Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
} from 'react';
import { clamp } from '#common/base/collections';
import type { CellStory } from '#common/views/pictures/cell-story';
import { covers } from '#common/views/pictures/crop';
import type { Scale } from '#common/views/pictures/layers';
import { isExact, pointAt, type Region, type Tile } from '#common/model/tile';
import type { Launch, Run } from '#common/model/run';
import { useTheme } from '../../stores/app';
import { Button } from '../../ui/Button';
import { Facts } from '../../ui/Facts';
import { useSize, type Size } from '../../ui/hooks';
import { useLink, type Cell, type Link } from './link';
import { useShowing } from './on-show';
import { paint, sheetOf } from './paint';
import { useTile, type TileSource } from './tiles';
import {
  cellAt,
  panned,
  pixelOf,
  viewportOf,
  visible,
  visibleRegion,
  wantedWindow,
  WHOLE,
  zoomed,
} from './viewport';

interface Props {
  /** The run whose output it is, if the export dialog is to start from this view. */
  run?: Run;
  region: Region;
  overview: Tile;
  scale: Scale;
  /** Present if the engine can be asked for detail. */
  tiles?: TileSource;
  /** The launch, if its blocks are rectangles of cells. */
  launch?: Launch;
  storyOf: (tile: Tile, row: number, col: number) => CellStory | undefined;
  onWriter?: (writer: NonNullable<CellStory['writer']>) => void;
  /** Ties it to another heatmap, which then zooms and points along with it. */
  link?: Link;
}

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};
const ZOOMS: Record<string, number> = { '+': 2, '=': 2, '-': 0.5, '0': 0 };
const LEAST_DRAG = 4;

function Story({
  story,
  at: [x, y],
  size,
}: {
  story: CellStory;
  at: [number, number];
  size: Size;
}) {
  // It keeps to the side of the canvas that the cell is not on.
  const place = {
    [x < size.width / 2 ? 'right' : 'left']: 0,
    [y < size.height / 2 ? 'bottom' : 'top']: 0,
  };
  return (
    <div className="story" style={place} role="status">
      <b>{story.heading}</b>
      <Facts facts={story.facts} />
      {story.arithmetic.length > 0 && <pre>{story.arithmetic.join('\n')}</pre>}
      {story.writer && (
        <p>
          Written by <b>line {story.writer.line}</b>. Click or press Enter to see it.
        </p>
      )}
    </div>
  );
}

export function HeatmapCanvas(props: Props) {
  const { run, region, overview, scale, tiles, launch, storyOf, onWriter, link } = props;
  const theme = useTheme();
  const canvas = useRef<HTMLCanvasElement>(null);
  const pressedAt = useRef<[number, number]>([0, 0]);
  const [size, measure] = useSize();
  const unlinked = useLink();
  const { camera, setCamera, cursor, setCursor } = link ?? unlinked;
  // The story is told beside the heatmap that the user is pointing at.
  const [isPointedAt, setPointedAt] = useState(false);
  function point(cell?: Cell): void {
    setCursor(cell);
    setPointedAt(cell !== undefined);
  }
  const viewport = useMemo(() => viewportOf(region, size, camera), [region, size, camera]);

  const wanted = size.width > 0 && !isExact(overview.window) ? wantedWindow(viewport) : undefined;
  const finer =
    wanted &&
    (wanted.rowStep < overview.window.rowStep || wanted.colStep < overview.window.colStep);
  const { tile: fetched, loading, problem } = useTile(tiles, finer ? wanted : undefined);
  const detail = finer ? fetched : undefined;
  const under = useMemo(() => sheetOf(overview, scale), [overview, scale]);
  const over = useMemo(() => detail && sheetOf(detail, scale), [detail, scale]);
  const inView = useMemo(() => visibleRegion(viewport), [viewport]);
  const finest = detail && covers(detail, inView) ? detail : overview;
  useShowing({ run, tile: finest, scale, whole: region, visible: inView });

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || size.width === 0) return;
    Object.assign(context.canvas, {
      width: size.width * devicePixelRatio,
      height: size.height * devicePixelRatio,
    });
    context.scale(devicePixelRatio, devicePixelRatio);
    paint(context, viewport, {
      sheets: over ? [under, over] : [under],
      scale,
      launch,
      cursor,
      theme,
    });
  }, [size, viewport, under, over, scale, launch, cursor, theme]);

  // React's own wheel listener cannot keep a browser from scrolling or zooming the whole page too.
  useEffect(() => {
    const element = canvas.current;
    function onWheel(event: WheelEvent): void {
      event.preventDefault();
      const factor = 2 ** clamp(-event.deltaY / 200, -1, 1);
      const pixel: [number, number] = [event.offsetX, event.offsetY];
      // Several may come before the next render.
      setCamera((latest) => zoomed(viewportOf(region, size, latest), latest, factor, pixel));
    }
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  }, [region, size, setCamera]);

  const zoom = (factor: number, pixel?: [number, number]) =>
    setCamera(zoomed(viewport, camera, factor, pixel));
  const cursorPixel: [number, number] | undefined = cursor && [
    pixelOf(viewport.x, cursor.col + 0.5),
    pixelOf(viewport.y, cursor.row + 0.5),
  ];

  function onPointerMove({
    buttons,
    movementX,
    movementY,
    nativeEvent: { offsetX, offsetY },
  }: PointerEvent): void {
    if (buttons === 1) setCamera(panned(viewport, camera.zoom, movementX, movementY));
    const [row, col] = [cellAt(viewport.y, offsetY), cellAt(viewport.x, offsetX)];
    const inside = row >= 0 && row < region.rows && col >= 0 && col < region.cols;
    point(inside && buttons === 0 ? { row, col } : undefined);
  }

  function storyAt({ row, col }: Cell): CellStory | undefined {
    const source = detail && pointAt(detail.window, row, col) >= 0 ? detail : overview;
    return storyOf(source, row, col);
  }
  const story = cursor && isPointedAt ? storyAt(cursor) : undefined;
  const showWriter = (writer: CellStory['writer']) => writer && onWriter?.(writer);

  // A finger, or a quick mouse, has not hovered first. The end of a drag is no click.
  function onClick({ nativeEvent: { offsetX, offsetY } }: MouseEvent): void {
    const cell = { row: cellAt(viewport.y, offsetY), col: cellAt(viewport.x, offsetX) };
    const [x, y] = pressedAt.current;
    if (Math.hypot(offsetX - x, offsetY - y) < LEAST_DRAG) showWriter(storyAt(cell)?.writer);
  }

  function onPointerDown({ currentTarget, pointerId, nativeEvent }: PointerEvent): void {
    currentTarget.setPointerCapture(pointerId);
    pressedAt.current = [nativeEvent.offsetX, nativeEvent.offsetY];
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) return showWriter(story?.writer);
    const [step, factor] = [STEPS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || (!step && factor === undefined)) return;
    event.preventDefault();
    if (!step) return zoom(factor ?? 1, cursorPixel);
    const { x, y } = viewport;
    const move = (at: number | undefined, by: number, span: typeof x) =>
      at === undefined
        ? visible(span)[0]
        : clamp(at + by * Math.ceil((event.shiftKey ? 80 : 4) / span.cell), 0, span.cells - 1);
    const next = { row: move(cursor?.row, step[0], y), col: move(cursor?.col, step[1], x) };
    const overhang = (span: typeof x, cell: number) =>
      Math.max(0, span.from - pixelOf(span, cell)) - Math.max(0, pixelOf(span, cell + 1) - span.to);
    point(next);
    setCamera(panned(viewport, camera.zoom, overhang(x, next.col), overhang(y, next.row)));
  }

  const coarse =
    finer && !tiles && camera.zoom > 1
      ? 'Only an overview was saved. Run it again for detail.'
      : undefined;
  return (
    <div className="heatmap" ref={measure} aria-busy={loading}>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label={`Heatmap of ${region.rows} by ${region.cols} cells. Arrow keys move between cells, and plus and minus zoom.`}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerLeave={() => point()}
        onBlur={() => point()}
        onClick={onClick}
        onDoubleClick={({ nativeEvent: { offsetX, offsetY } }) => zoom(4, [offsetX, offsetY])}
        onKeyDown={onKeyDown}
      />
      <div className="zoom">
        {(problem ?? coarse) && <span className="badge">{problem ?? coarse}</span>}
        {loading && (
          <LoaderCircle size={15} className="spin muted" aria-label="Fetching detail" role="img" />
        )}
        <Button
          small
          icon={ZoomIn}
          label="Zoom in"
          disabled={camera.zoom >= viewport.mostZoom}
          onClick={() => zoom(2)}
        />
        <Button
          small
          icon={ZoomOut}
          label="Zoom out"
          disabled={camera.zoom <= 1}
          onClick={() => zoom(0.5)}
        />
        <Button
          small
          icon={Maximize}
          label="Show all"
          disabled={camera.zoom <= 1}
          onClick={() => setCamera(WHOLE)}
        />
      </div>
      {story && cursorPixel && <Story story={story} at={cursorPixel} size={size} />}
    </div>
  );
}
