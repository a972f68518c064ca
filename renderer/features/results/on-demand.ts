import { lazy, type ComponentType, type LazyExoticComponent } from 'react';
import { desktop } from '../../bridge';

/** Long enough for the first picture to have been drawn. */
const FETCH_AHEAD_MS = 500;

/**
 * A component whose code is no part of the first download. A browser fetches it soon afterwards all
 * the same, since by the time that it is wanted the server may be out of reach.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): LazyExoticComponent<ComponentType<Props>> {
  if (!desktop) setTimeout(() => void load().catch(() => undefined), FETCH_AHEAD_MS);
  return lazy(() =>
    load().catch((cause: unknown) => {
      throw new Error('Its code could not be loaded. Reload the page once the server is back.', {
        cause,
      });
    }),
  );
}
