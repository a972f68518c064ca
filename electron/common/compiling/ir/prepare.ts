/** What is done to the IR between clang's reading of the source and its optimising. */
import { withAccessesKept } from './accesses';
import { structsIn, withBodies, type IrFunction } from './text';
import { withUnwrittenKept } from './unwritten';
import { withUnwrittenMembersKept } from './unwritten-members';
import { withVectorsAligned } from './vector-copies';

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
export function forTheEmulator(ir: string): string {
  const structs = structsIn(ir);
  const withMembersKept = (each: IrFunction): string[] => withUnwrittenMembersKept(each, structs);
  return [withAccessesKept, withUnwrittenKept, withMembersKept].reduce(
    withBodies,
    withCallsApart(withRecursion(withoutPromises(withVectorsAligned(ir)))),
  );
}

/** As a compiler for a GPU would have it. */
export const withInlining = (ir: string): string =>
  withVectorsAligned(ir).replace(/^(attributes #\d+ = \{.*) noinline /gm, '$1 alwaysinline ');
