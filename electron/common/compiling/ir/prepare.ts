/** What is done to the IR between clang's reading of the source and its optimising. */
import { withAccessesKept } from './accesses';
import { withBodies } from './text';
import { withUnwrittenKept } from './unwritten';

/** Two barriers or shuffles in the two arms of an `if` must not become one. */
const withCallsApart = (ir: string): string =>
  ir
    .replace(/^(attributes #\d+ = \{.*) convergent /gm, '$1 convergent nomerge ')
    .replace(/^( +call void @llvm\.nvvm\.bar[\w.]+\([^)]*\))/gm, '$1 nomerge');

/** An argument that was never written must not make its call count as unreachable. */
const withoutPromises = (ir: string): string =>
  ir.replace(/^(?:define| +).*noundef.*$/gm, (line) => line.replaceAll(' noundef ', ' '));

/** A function that calls itself must not become a loop, which would never overflow the stack. */
const withRecursion = (ir: string): string =>
  ir.replace(/^(attributes #\d+ = \{.* noinline .*) \}$/gm, '$1 "disable-tail-calls"="true" }');

/** Arithmetic may be optimised, but every access, call, barrier and mistake stays on its line. */
export const forTheEmulator = (ir: string): string =>
  [withAccessesKept, withUnwrittenKept].reduce(
    withBodies,
    withCallsApart(withRecursion(withoutPromises(ir))),
  );

/** As a compiler for a GPU would have it. */
export const withInlining = (ir: string): string =>
  ir.replace(/^(attributes #\d+ = \{.*) noinline /gm, '$1 alwaysinline ');
