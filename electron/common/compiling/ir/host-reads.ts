/** Shows what the host's code reads to runtime/library/unwritten.inc, which looks for unwritten cells in it. */
import { groupBy } from '../../base/collections';
import { instructionOf, operandsOf, valueOf, type IrFunction } from './text';

const NUMBER_BYTES: Record<string, number> = { i8: 1, i16: 2, i32: 4, float: 4, i64: 8, double: 8 };
const MARK_BYTES = 4;
/** fwrite and ostream::write, whose own code is not ours to change. */
const WRITES_FILE = /@(fwrite|_ZNSo5writeEPKcl|_ZNSt3__113basic_ostream\w*5writeEPKcl)\((.*)/;

/** A call for each load would halve the speed of a tight loop, so there is none until something is marked. */
export const showingFunction = (bytePointer: string): string => `
@warpscopeHasMarks = external dso_local global i32
declare void @warpscopeReads(${bytePointer}, i64)
define internal void @warpscope.shows(${bytePointer} %begin, i64 %bytes) alwaysinline nounwind {
  %marks = load volatile i32, ${bytePointer === 'ptr' ? 'ptr' : 'i32*'} @warpscopeHasMarks
  %any = icmp ne i32 %marks, 0
  br i1 %any, label %look, label %done
done:
  ret void
look:
  call void @warpscopeReads(${bytePointer} %begin, i64 %bytes)
  ret void
}`;

const lastWord = (operand = ''): string => operand.slice(operand.lastIndexOf(' ') + 1);

interface Unwatched {
  /** The function's own, whose values were shown when they were read into them. */
  variables: Set<string>;
  /** Loads that only go into other memory, where their marks go too. */
  copied: Set<string>;
}

function unwatchedIn(body: string[]): Unwatched {
  const instructions = body.map(instructionOf);
  const variables = new Set(
    instructions.filter(({ opcode }) => opcode === 'alloca').map(({ result }) => result),
  );
  const uses = groupBy(
    body.flatMap((line) => line.match(/%[\w.]+/g) ?? []),
    (value) => value,
  );
  const copied = instructions
    .filter(({ opcode, operands: [, to] }) => opcode === 'store' && !variables.has(valueOf(to)))
    .map(({ operands: [value] }) => valueOf(value))
    // Once where it is made, and once in the store.
    .filter((value) => uses.get(value)?.length === 2);
  return { variables, copied: new Set(copied) };
}

/** What is to come before `line`. `name` is free for new values. */
function showingReads(
  line: string,
  name: string,
  { variables, copied }: Unwatched,
  bytePointer: string,
): string[] {
  const shown = (address: string, bytes: string | number): string =>
    `  call void @warpscope.shows(${bytePointer} ${address}, i64 ${bytes})`;
  const {
    result,
    opcode,
    operands: [type = '', from],
  } = instructionOf(line);
  if (opcode === 'load') {
    const bytes = NUMBER_BYTES[type];
    // A part of a mark would not be known again.
    const isOnlyCopied = copied.has(result) && (bytes ?? 0) >= MARK_BYTES;
    if (!bytes || isOnlyCopied || variables.has(valueOf(from))) return [];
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

/** Also for the standard library's templates, which read on the user's behalf. */
export function withReadsShown({ body }: IrFunction, bytePointer: string): string[] {
  const unwatched = unwatchedIn(body);
  return body.flatMap((line, index) => [
    ...showingReads(line, `%warpscope.read.${index}`, unwatched, bytePointer),
    line,
  ]);
}
