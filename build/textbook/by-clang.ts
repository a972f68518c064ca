import { readClangCompilation } from '#common/compiling/clang-compilation';
import { clangOrderFor } from '#common/compiling/clang-input';
import { findingOf, compiledSourceOf } from '#common/compiling/compilation';
import { launchConstantsIn, orderFor } from '#common/compiling/compiler-input';
import { ClangJob } from '../../electron/engine/compiling/clang-job';
import type { Clang } from '../../electron/engine/compiling/find-clang';
import { emulatorSources } from '../emulator-sources';
import { BuildError } from '../tools';
import { includedBy, type TextbookBuild } from './builds';
import { ptxFileText } from './committed-ptx';

const NO_LIMITS = { ms: Infinity, bytes: Infinity };

/** The text of its file. It is compiled just as a user's kernel is. */
export async function ptxFileByClang(build: TextbookBuild, clang: Clang): Promise<string> {
  const { problem, source, params, prelude } = build;
  const order = orderFor(
    includedBy(prelude),
    problem,
    source,
    params,
    '',
    launchConstantsIn(source),
  );
  const job = new ClangJob(clangOrderFor(order, clang.program), NO_LIMITS, () => undefined);
  const output = await job.compile(emulatorSources('include')).finally(() => job.end());
  const { compiled, replayable, diagnostics, noReplay } = readClangCompilation(
    output,
    compiledSourceOf(problem, source),
  );
  if (!compiled || !replayable || diagnostics.length > 0) {
    const reasons = diagnostics.map((each) => findingOf(each).message);
    throw new BuildError(`${build.name}: ${noReplay?.reason ?? reasons.join('\n')}`);
  }
  const withoutPtx = { ...compiled, ptx: undefined };
  return ptxFileText(build, clang.version, { compiled: withoutPtx, replayable });
}
