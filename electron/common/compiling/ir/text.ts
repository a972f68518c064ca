/** LLVM's IR as clang prints it before any optimisation: one instruction to a line. */

export interface IrFunction {
  name: string;
  /** The line that starts with `define`. */
  heading: string;
  body: string[];
}

const DEFINITION = /^(define [^@\n]*@([^(\n]+)\(.*)\n([^]*?)\n\}$/gm;

export const functionsIn = (ir: string): IrFunction[] =>
  [...ir.matchAll(DEFINITION)].map(([, heading = '', name = '', body = '']) => ({
    name,
    heading,
    body: body.split('\n'),
  }));

export const withBodies = (ir: string, bodyOf: (each: IrFunction) => string[]): string =>
  ir.replace(DEFINITION, (_, heading: string, name: string, body: string) =>
    [heading, ...bodyOf({ name, heading, body: body.split('\n') }), '}'].join('\n'),
  );

/** Each named type's definition, such as "{ i32, float }". */
export const structsIn = (ir: string): Map<string, string> =>
  new Map(
    [...ir.matchAll(/^(%.*) = type (.*)$/gm)].map(([, name = '', type = '']) => [name, type]),
  );

/** Those of our headers have no lines. */
export const isUsers = ({ heading }: IrFunction): boolean => / !dbg !\d+ \{$/.test(heading);

/** Up to LLVM 14, a pointer's type says what it points to. */
export const pointerTo = (type: string, { body }: IrFunction): string =>
  body.some((line) => /[ (]ptr /.test(line)) ? 'ptr' : `${type}*`;

/** Cuts at the commas that no bracket holds, and stops at a bracket that closes none. */
export function operandsOf(text: string): string[] {
  const operands: string[] = [];
  let [start, end, depth] = [0, 0, 0];
  for (let quoted = false; end < text.length; end++) {
    const sign = text.charAt(end);
    quoted = quoted !== (sign === '"');
    if (quoted) continue;
    if ('([{<'.includes(sign)) depth++;
    else if (')]}>'.includes(sign) && --depth < 0) break;
    else if (sign === ',' && depth === 0) {
      operands.push(text.slice(start, end).trim());
      start = end + 1;
    }
  }
  return [...operands, text.slice(start, end).trim()];
}

/** The `%name` that an operand ends with, or "" for a constant. */
export const valueOf = (operand = ''): string =>
  / (%(?:[-\w$.]+|"[^"]*"))$/.exec(operand)?.[1] ?? '';

export interface Instruction {
  /** "" if it gives no value. */
  result: string;
  opcode: string;
  operands: string[];
  /** Such as ", !dbg !12", to give a new instruction the same line. */
  place: string;
}

export function instructionOf(line: string): Instruction {
  const [, result = '', opcode = '', rest = ''] =
    /^ +(?:(%(?:[-\w$.]+|"[^"]*")) = )?(\w+) (.*)$/.exec(line) ?? [];
  return { result, opcode, operands: operandsOf(rest), place: /, !dbg !\d+/.exec(rest)?.[0] ?? '' };
}
