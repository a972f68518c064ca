/** Shows what the host's code reads to runtime/library/unwritten.inc, which looks for unwritten cells in it. */
import { instructionOf, operandsOf, valueOf } from './text';

const NUMBER_BYTES: Record<string, number> = { i8: 1, i16: 2, i32: 4, float: 4, i64: 8, double: 8 };
/** fwrite and ostream::write, whose own code is not ours to change. */
const WRITES_FILE = /@(fwrite|_ZNSo5writeEPKcl|_ZNSt3__113basic_ostream\w*5writeEPKcl)\((.*)/;

/** A call for each load would halve the speed of a tight loop, so there is none until something is marked. */
export const showingFunction = (bytePointer: string): string => `
@warpscopeQuestionsLeft = external dso_local global i32
declare void @warpscopeReads(${bytePointer}, i64)
define internal void @warpscope.shows(${bytePointer} %begin, i64 %bytes) alwaysinline nounwind {
  %left = load volatile i32, ${bytePointer === 'ptr' ? 'ptr' : 'i32*'} @warpscopeQuestionsLeft
  %any = icmp sgt i32 %left, 0
  br i1 %any, label %look, label %done
done:
  ret void
look:
  call void @warpscopeReads(${bytePointer} %begin, i64 %bytes)
  ret void
}`;

const lastWord = (operand = ''): string => operand.slice(operand.lastIndexOf(' ') + 1);

/** What is to come before `line`. `name` is free for new values, and `variables` are the function's own. */
export function showingReads(
  line: string,
  name: string,
  variables: Set<string>,
  bytePointer: string,
): string[] {
  const shown = (address: string, bytes: string | number): string =>
    `  call void @warpscope.shows(${bytePointer} ${address}, i64 ${bytes})`;
  const {
    opcode,
    operands: [type = '', from],
  } = instructionOf(line);
  if (opcode === 'load') {
    const bytes = NUMBER_BYTES[type];
    if (!bytes || variables.has(valueOf(from))) return [];
    return [`  ${name} = bitcast ${from} to ${bytePointer}`, shown(name, bytes)];
  }
  const [, callee, given] = WRITES_FILE.exec(line) ?? [];
  const [first, second, third] = operandsOf(given ?? '');
  const isC = callee === 'fwrite';
  const data = valueOf(isC ? first : second);
  if (!data) return [];
  return [
    `  ${name} = mul i64 ${isC ? lastWord(second) : 1}, ${lastWord(third)}`,
    shown(data, name),
  ];
}
