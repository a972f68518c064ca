import { useHasKernel, useProblem } from '../stores/controls';
import { useWorkspace } from '../stores/results';

/** The editor has a pane to itself. Without one, so has the textbook kernel whose warp is drawn. */
export function useHasCodePane(): boolean {
  const [hasKernel, { tab }, { textbookKernels }] = [useHasKernel(), useWorkspace(), useProblem()];
  return hasKernel || (tab === 'warp' && textbookKernels.length > 0);
}
