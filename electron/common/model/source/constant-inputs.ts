import { inputsIn, type Layout } from '../problems/layout';
import { offsetInCode } from './syntax';

/** The inputs that a kernel wants in constant memory: `weights`, if it has a `constant_weights`. */
export const constantInputsOf = (layout: Layout, source: string): string[] =>
  inputsIn(layout)
    .map(({ name }) => name)
    .filter((name) => offsetInCode(source, `constant_${name}`) >= 0);
