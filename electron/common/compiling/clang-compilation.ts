/** What clang made of a user's kernel. */
import { bytes } from '../base/format';
import type { ClangOutput } from './clang-input';
import { readCompilation, type Compilation, type CompiledSource } from './compilation';
import { parametersIn, symbolsIn } from './ir/symbols';
import { clangMessages } from './messages';
import { SOURCE_NAME } from './compiler-input';
import type { PtxSymbol } from '../model/replayable';
import { unsupportedAmong, unsupportedBy } from './unsupported';
import { slipsIn } from './ir/slips';

/** On every card. More must be asked for at the launch. */
const MOST_STATIC_SHARED_BYTES = 48 * 1024;

function sharedBytesIn(ptx: string, symbols: Record<string, PtxSymbol>): number {
  let total = 0;
  for (const [, symbol = ''] of ptx.matchAll(/\.shared \.align \d+ \.\w+ (\w+)/g)) {
    const { elementBytes = 0, dimensions = [] } = symbols[symbol] ?? {};
    total += dimensions.reduce((product, length) => product * length, elementBytes);
  }
  return total;
}

/** The arguments of printf pass through local memory too, but only to be stored. */
export function localMemoryLinesIn(ptx: string): number[] {
  if (!ptx.includes('ld.local')) return [];
  const [accessing, printing] = [new Set<number>(), new Set<number>()];
  let line = 0;
  for (const [text, number] of ptx.matchAll(/\.loc\s+\d+ (\d+)|(?:ld|st)\.local|^\s*vprintf,/gm)) {
    // The loop that clears an array has no line, and follows the one that declares it.
    if (number) line = Number(number) || line;
    else (text.endsWith('local') ? accessing : printing).add(line);
  }
  return [...accessing].filter((each) => each > 0 && !printing.has(each)).sort((a, b) => a - b);
}

export function readClangCompilation(
  output: ClangOutput,
  subject: CompiledSource,
): Omit<Compilation, 'architecture'> {
  const messages = clangMessages(output.log, subject.source);
  // What is sound C++, and yet cannot be made PTX, is no error of the user's either.
  const noReplay = output.ir && !output.ptx ? unsupportedBy(messages) : unsupportedAmong(messages);
  if (noReplay) return { diagnostics: [], noReplay };
  const { diagnostics, compiled } = readCompilation(output, subject, clangMessages);
  if (!compiled) return { diagnostics };

  const { entry, setUpEntry } = compiled;
  const ptx = compiled.ptx.replace(
    /^(\s*\.file\s+\d+) (.*)$/gm,
    (_, directive: string, path: string) =>
      `${directive} "${path.includes(`${SOURCE_NAME}"`) ? SOURCE_NAME : ''}"`,
  );
  const symbols = symbolsIn(output.ir);
  const sharedBytes = sharedBytesIn(ptx, symbols);
  if (sharedBytes > MOST_STATIC_SHARED_BYTES) {
    const message = `The kernel declares too much shared memory: ${bytes(sharedBytes)}, where ${bytes(MOST_STATIC_SHARED_BYTES)} is the most. For more, use an extern __shared__ array and SHARED_BYTES`;
    return { diagnostics: [{ severity: 'error', message }, ...diagnostics] };
  }
  const parameters = parametersIn(output.ir, entry);
  const localMemoryLines = localMemoryLinesIn(output.optimisedPtx);
  const slips = slipsIn(output.ir)
    .filter(({ file }) => file === SOURCE_NAME)
    .map(({ line, message }) => ({ severity: 'warning' as const, line, message }));
  return {
    diagnostics: [...diagnostics, ...slips],
    compiled: { ...compiled, ptx, sharedBytes },
    replayable: { ptx, entry, setUpEntry, parameters, symbols, localMemoryLines },
  };
}
