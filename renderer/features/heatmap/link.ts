/** Where the user looks and points in a heatmap. Two heatmaps may share it. */
import { useMemo, useState, type SetStateAction } from 'react';
import { WHOLE, type Camera } from './viewport';

export interface Cell {
  row: number;
  col: number;
}

export interface Link {
  camera: Camera;
  setCamera: (camera: SetStateAction<Camera>) => void;
  cursor?: Cell;
  setCursor: (cell?: Cell) => void;
}

export function useLink(): Link {
  const [camera, setCamera] = useState(WHOLE);
  const [cursor, setCursor] = useState<Cell>();
  return { camera, setCamera, cursor, setCursor };
}

const turnedCamera = ({ zoom, x, y }: Camera): Camera => ({ zoom, x: y, y: x });
const turnedCell = (cell?: Cell): Cell | undefined => cell && { row: cell.col, col: cell.row };

/** The same link, for a heatmap whose rows are the other's columns. */
export const useTurned = ({ camera, setCamera, cursor, setCursor }: Link): Link =>
  useMemo(
    () => ({
      camera: turnedCamera(camera),
      setCamera: (next) =>
        setCamera((latest) =>
          turnedCamera(typeof next === 'function' ? next(turnedCamera(latest)) : next),
        ),
      cursor: turnedCell(cursor),
      setCursor: (cell) => setCursor(turnedCell(cell)),
    }),
    [camera, setCamera, cursor, setCursor],
  );
