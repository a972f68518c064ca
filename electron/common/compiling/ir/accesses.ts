/**
 * An optimiser merges, moves and drops loads and stores, and a mistake or its line goes with them.
 * It may not touch a volatile one. So all of the user's become volatile for as long as LLVM has
 * them, except those of plain variables, which belong in registers.
 */
import { instructionOf, isUsers, operandsOf, pointerTo, valueOf, type IrFunction } from './text';

/** __ldg, __stcg and their like, which stand for an access of the user's. */
const HINTED_ACCESS = /^_Z[56]__(ld|st)[a-z]+I/;
const PIECES: Record<number, string> = {
  1: 'i8',
  2: 'i16',
  4: 'i32',
  8: '<2 x i32>',
  16: '<4 x i32>',
};
const MOST_PIECES = 64;

/** The addresses of variables and of their members, but not of the elements of arrays. */
function plainVariablesOf({ heading, body }: IrFunction): Set<string> {
  const parameters = operandsOf(heading.slice(heading.indexOf('(') + 1));
  const plain = new Set(parameters.filter((each) => / (byval|sret)\(/.test(each)).map(valueOf));
  for (const { result, opcode, operands } of body.map(instructionOf)) {
    const [first = '', base, ...indices] = operands;
    const isMember =
      opcode === 'getelementptr' && /^i32 0,i32 \d+$/.test(indices.slice(0, 2).join());
    const from = opcode === 'bitcast' ? first.split(' to ')[0] : isMember ? base : '';
    if (opcode === 'alloca' || plain.has(valueOf(from))) plain.add(result);
  }
  plain.delete('');
  return plain;
}

/** A struct is copied in pieces as wide as its alignment, as on a GPU: a float4 in one. */
function copyInPieces(line: string, plain: Set<string>, label: string): string[] | undefined {
  const [, call] = /^ +call void @llvm\.memcpy\.p0(?:i8)?\.p0(?:i8)?\.i64\((.*)$/.exec(line) ?? [];
  const [toText = '', fromText = '', size = ''] = operandsOf(call ?? '');
  const [to, from] = [toText, fromText].map((text) => {
    const [, pointer, alignment, address] = /^(ptr|i8\*) align (\d+) (.*)$/.exec(text) ?? [];
    return { pointer, address, alignment: Number(alignment), isPlain: plain.has(valueOf(text)) };
  });
  if (!to?.address || !from?.address || (to.isPlain && from.isPlain)) return undefined;
  const bytes = Number(size.replace('i64 ', ''));
  const width = Math.min(to.alignment, from.alignment, 16, bytes & -bytes);
  if (!(bytes / width <= MOST_PIECES)) return undefined;

  const [type, { place }] = [PIECES[width], instructionOf(line)];
  const pointer = to.pointer === 'ptr' ? 'ptr' : `${type}*`;
  return Array.from({ length: bytes / width }, (_, piece) => {
    const name = `%${label}.${piece}`;
    const reach = (end: typeof to, role: string): string[] => [
      `  ${name}.${role}.byte = getelementptr i8, ${end.pointer} ${end.address}, i64 ${piece * width}${place}`,
      `  ${name}.${role} = bitcast ${end.pointer} ${name}.${role}.byte to ${pointer}${place}`,
    ];
    const kept = ({ isPlain }: typeof to): string => (isPlain ? '' : 'volatile ');
    return [
      ...reach(from, 'from'),
      ...reach(to, 'to'),
      `  ${name} = load ${kept(from)}${type}, ${pointer} ${name}.from, align ${width}${place}`,
      `  store ${kept(to)}${type} ${name}, ${pointer} ${name}.to, align ${width}${place}`,
    ];
  }).flat();
}

export function withAccessesKept(each: IrFunction): string[] {
  if (!isUsers(each) && !HINTED_ACCESS.test(each.name)) return each.body;
  const plain = plainVariablesOf(each);
  return each.body.flatMap((line, index) => {
    const { result, opcode, operands } = instructionOf(line);
    // Once its address is known elsewhere, an array stays whole, and an access beyond it is kept.
    if (opcode === 'alloca' && operands[0]?.startsWith('['))
      return [
        line,
        `  call void asm sideeffect "", "l"(${pointerTo(operands[0], each)} ${result})`,
      ];
    if (opcode === 'call') return copyInPieces(line, plain, `warpscope.copy.${index}`) ?? line;
    const isAccess = opcode === 'load' || opcode === 'store';
    if (!isAccess || /^(volatile|atomic) /.test(operands[0] ?? '')) return line;
    return plain.has(valueOf(operands[1])) ? line : line.replace(` ${opcode} `, `$&volatile `);
  });
}

/** Leaves `.volatile` only where the `original` IR, and so the user, had it. */
export function withVolatileAsWritten(ptx: string, original: string): string {
  const places = new Map(
    [...original.matchAll(/^(!\d+) = !DILocation\(line: (\d+)(?:, column: (\d+))?/gm)].map(
      ([, id, line, column = 0]) => [id, `${line} ${column}`],
    ),
  );
  const written = new Set(
    [...original.matchAll(/ (?:load|store) volatile .*!dbg (!\d+)/g)].map(([, id]) =>
      places.get(id),
    ),
  );
  let place: string | undefined;
  return ptx.replace(
    /^\s*\.loc\s+\d+ (\d+ \d+)|^(\s*(?:ld|st))\.volatile/gm,
    (all, next?: string, access?: string) => {
      place = next ?? place;
      return access && !written.has(place) ? access : all;
    },
  );
}
