import { useEffect, useState } from 'react';
import { messageOf } from '#common/base/errors';
import { onReconnect } from '../stores/app';

export interface Size {
  width: number;
  height: number;
}

/** An element's size, and the ref to give it. */
export function useSize(): [Size, (element: Element | null) => void] {
  const [element, setElement] = useState<Element | null>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return [size, setElement];
}

export interface Loaded<Value> {
  value?: Value;
  problem?: string;
  /** Whether this is the answer to the present `load`, and not to an earlier one. */
  current: boolean;
}

/**
 * Calls `load` whenever it changes, after `delayMs` of quiet, and cancels the call before. What
 * failed is tried again when a lost connection is back.
 */
export function useLoaded<Value>(
  load: ((signal: AbortSignal) => Promise<Value>) | undefined,
  delayMs = 0,
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; problem?: string; from?: unknown }>({});
  useEffect(() => {
    if (!load) return;
    const controller = new AbortController();
    const settle = (outcome: object) =>
      controller.signal.aborted || setState({ ...outcome, from: load });
    let failed = false;
    const start = () => {
      failed = false;
      load(controller.signal).then(
        (value) => settle({ value }),
        (error: unknown) => {
          failed = true;
          settle({ problem: messageOf(error) });
        },
      );
    };
    const timer = setTimeout(start, delayMs);
    const unwatch = onReconnect(() => failed && start());
    return () => {
      clearTimeout(timer);
      unwatch();
      controller.abort();
    };
  }, [load, delayMs]);
  return { value: state.value, problem: state.problem, current: state.from === load };
}

/** While `holding`, the last value stands in for a missing one, so that a rerun does not blink. */
export function useHeld<Value>(value: Value | undefined, holding: boolean): Value | undefined {
  const [held, setHeld] = useState(value);
  if (value !== held && (value !== undefined || !holding)) setHeld(value);
  return value ?? (holding ? held : undefined);
}
