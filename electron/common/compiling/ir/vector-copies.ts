/**
 * In `*(float4*)&tile[y][x]`, clang goes by the alignment of `tile`, and copies four floats. nvcc
 * believes the cast, and makes one access. clang's notes on aliasing name the type of each copy.
 */
import { withBodies } from './text';

const VECTOR_TYPE =
  /^(!\d+) = !\{!\d+, i64 (\d+), !"_ZTS\d+(?:u?(?:char|short|int|long|longlong)|float|double)[24]"/gm;
const ACCESS_TAG = /^(!\d+) = !\{(!\d+), (!\d+), i64 0, i64 \d+\}$/gm;
const WIDEST_BYTES = 16;

function alignmentsByTag(ir: string): Map<string, number> {
  const sizes = new Map([...ir.matchAll(VECTOR_TYPE)].map(([, id, size]) => [id, Number(size)]));
  return new Map(
    [...ir.matchAll(ACCESS_TAG)].flatMap(([, tag = '', , accessed]) => {
      const size = sizes.get(accessed);
      return size ? [[tag, Math.min(size, WIDEST_BYTES)] as const] : [];
    }),
  );
}

const alignedTo = (bytes: number, line: string): string =>
  line.replace(/\balign (\d+)/g, (_, given: string) => `align ${Math.max(bytes, Number(given))}`);

/** The notes go too, or the optimiser would take a cast for a reason to move an access. */
export function withVectorsAligned(ir: string): string {
  const alignments = alignmentsByTag(ir);
  const alignmentOf = (line: string): number | undefined =>
    alignments.get(/^ +call void @llvm\.memcpy.*, !tbaa (!\d+)/.exec(line)?.[1] ?? '');
  const aligned = withBodies(ir, ({ body }) => {
    // A thread's own array is in registers on a GPU, where no cast can be misaligned.
    const ofVariables = body.reduce((most, line) => Math.max(most, alignmentOf(line) ?? 0), 0);
    return body.map((line) =>
      alignedTo(alignmentOf(line) ?? (line.includes(' = alloca ') ? ofVariables : 0), line),
    );
  });
  return aligned.replace(/, !tbaa(?:\.struct)? !\d+/g, '');
}
