/** The folders of assets/problems, in their order. The build gathers them: see build/problems.ts. */
import type { ProblemData } from './definition';

declare const folders: ProblemData[];
export default folders;
