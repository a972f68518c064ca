/** What the emulator needs of one file's device code, and what puts its facts into the source's words. */
import type { PtxSymbol } from '../../model/replayable';
import { localMemoryLinesIn } from '../clang-compilation';
import type { ClangOutput } from '../clang-input';
import { IrPlaces, plainPath, unescaped } from '../ir/places';
import { parametersIn, symbolsIn } from '../ir/symbols';
import { functionsIn } from '../ir/text';

export interface DeviceCode {
  /** A file that is not the user's has no name in it. */
  ptx: string;
  symbols: Record<string, PtxSymbol>;
  /** The names of each kernel's parameters. */
  parameters: Map<string, string[]>;
  localMemoryLines: number[];
  /** The symbols of its __managed__ variables. */
  managed: string[];
  /** These copy a struct whole, and so also its padding, which never has a value. */
  structCopyLines: number[];
  /** Where it divides floating-point numbers. There are none if it names infinity or NaN itself. */
  divisions: { file: string; line: number }[];
}

export function deviceCodeOf(
  { ir, ptx, optimisedPtx }: Omit<ClangOutput, 'log'>,
  usersFiles: string[],
): DeviceCode {
  const places = new IrPlaces(ir);
  const named = (_: string, directive: string, path: string): string => {
    const rank = usersFiles.indexOf(plainPath(unescaped(path, 8)));
    return `${directive} "${usersFiles[rank]?.replaceAll('"', '\\"') ?? ''}"`;
  };
  const kernels = [...ptx.matchAll(/\.entry (\w+)/g)].map(([, entry = '']) => entry);
  return {
    ptx: ptx.replace(/^(\s*\.file\s+\d+) (?:"[^"]*" )?"(.*)".*$/gm, named),
    symbols: symbolsIn(ir),
    parameters: new Map(kernels.map((entry) => [entry, parametersIn(ir, entry)])),
    localMemoryLines: localMemoryLinesIn(optimisedPtx),
    managed: [...ir.matchAll(/^@(\w+) = .*section "warpscope_managed"/gm)].map(
      ([, name = '']) => name,
    ),
    divisions: /\b0f[7F]F[89A-F]|\b0d[7F]FF/.test(ptx)
      ? []
      : functionsIn(ir).flatMap(({ heading, body }) =>
          body
            .filter((line) => / = fdiv .*, %[\w.]+, !/.test(line))
            .map((line) => ({ file: places.fileOf(heading), line: places.lineOf(line) })),
        ),
    structCopyLines: functionsIn(ir)
      .flatMap(({ body }) => body.filter((line) => line.includes('@llvm.memcpy')))
      .map((line) => places.lineOf(line)),
  };
}
