/** A problem's `solve` as a program: the user's source, the problem's prelude, and a `main` of ours. */
import type { Params } from '../../base/params/param';
import { CELL_TYPES, type CellType } from '../../model/problems/cell-types';
import type { Problem } from '../../model/problems/problem';
import type { Program } from '../../model/program';
import type { Finding } from '../../model/run';
import type { SourceFile } from '../../model/source/source-file';
import { SOURCE_NAME } from '../compiler-input';
import { preludeOf } from '../signature';
import type { Diagnostic } from '../messages';

const MAIN_NAME = 'solution.cu';

/** An input is passed without its const, so that `solve` may leave that out. */
function argumentOf(type: string, index: number): string {
  const passed = /^(?:const )?(?:int64_t|unsigned long long)\*$/.test(type)
    ? 'warpscope::WideIntegers'
    : type.replace(/^const /, '');
  return `WarpscopeArgument${index} = ${passed}`;
}

export function solutionProgram(
  files: SourceFile[],
  problem: Problem,
  source: string,
  params: Params,
): Program {
  const parameters = problem.kernel?.parameters ?? [];
  // After the user's source, any plain word may be a macro of theirs.
  const main = `#include <warpscope_solution.h>
${preludeOf(problem, params)}
${parameters.map(({ type }, index) => `using ${argumentOf(type, index)};`).join('\n')}
#define main usersMain
#include "${SOURCE_NAME}"
#undef main
int main() {
  return warpscope::runSolution([](const warpscope::Argument* warpscopeArguments) {
    solve(${parameters.map((_, index) => `warpscopeArguments[${index}].as<WarpscopeArgument${index}>()`).join(', ')});
  });
}
`;
  return {
    files: [
      { name: SOURCE_NAME, text: source },
      { name: MAIN_NAME, text: main },
      ...files
        .filter(({ path }) => path.startsWith('core/'))
        .map(({ path, text }) => ({ name: path, text })),
    ],
    units: [MAIN_NAME],
    includeFolders: ['.'],
    usersFiles: [SOURCE_NAME],
  };
}

/** Our call of it has no line of the user's, and clang's word on that call would not help. */
export function withSignature({ kernel }: Problem, finding: Finding): Finding {
  if (finding.lines || !finding.message.includes("'solve'")) return finding;
  const parameters = kernel?.parameters.map(({ type, name }) => `${type} ${name}`) ?? [];
  return { ...finding, message: `Declare it as "void solve(${parameters.join(', ')})".` };
}

/** A number as the 64 bits that `solve` gets it in. */
export function bitsOf(type: CellType, value: number | string): bigint {
  const view = new DataView(new ArrayBuffer(8));
  if (type === 'float32') view.setFloat32(0, Number(value), true);
  else if (type === 'float64') view.setFloat64(0, Number(value), true);
  else return BigInt.asUintN(8 * CELL_TYPES[type].bytes, BigInt(value));
  return view.getBigUint64(0, true);
}

/** For the editor, which marks the line itself. */
export const diagnosticOf = ({ severity, message, lines }: Finding): Diagnostic => ({
  severity: severity === 'error' ? 'error' : 'warning',
  message: message.replace(/^Line \d+: /, ''),
  line: lines?.[0],
});
