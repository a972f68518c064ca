/**
 * Makes a program's host code say where it is. Before each call, and each access that could fault,
 * it stores the number of that site in a variable of its thread. So a CUDA call, a crash and a hang
 * all have the user's line, also from within a library, and no debugger is needed.
 */
import { IrPlaces } from './places';
import { instructionOf, valueOf, withBodies, type IrFunction } from './text';

export interface HostSite {
  file: string;
  line: number;
  /** Of a call: whether the code does anything with what it returns. */
  usesResult?: boolean;
  /** Of an allocation: the variable that gets the pointer. */
  variable?: string;
  /** It is a call of exit(). */
  exits?: boolean;
}

const CLOCKS =
  /@(?:clock|clock_gettime|gettimeofday|timespec_get|omp_get_wtime|_ZNSt\w*6chrono\w*_clock3nowEv)\(/;
const ALLOCATES = /@_Z\d+cuda(?:Malloc|HostAlloc)\w*\(([^,]*)/;
const HEAP_FUNCTIONS = /@(malloc|calloc|realloc|free)(?![\w.$])/g;

/** The name that the source gave the variable at this address. */
function variableAt(operand: string, body: string[]): string | undefined {
  const [, sign, name] = /([%@])([\w.]+)[^%@]*$/.exec(operand) ?? [];
  if (sign === '@') return /^_ZL?\d+(\w+)$/.exec(name ?? '')?.[1] ?? name;
  const made = instructionOf(body.find((line) => line.startsWith(`  %${name} = `)) ?? '');
  if (made.opcode === 'bitcast') return variableAt(made.operands[0]?.split(' to ')[0] ?? '', body);
  // A member is named after its field, but an element or a temporary after nothing.
  return /^(?:\d|array|add\.ptr|call|ref\.tmp)/.test(name ?? '0')
    ? undefined
    : name?.replace(/\.addr$/, '');
}

function siteOf(line: string, { body }: IrFunction, usedValues: Set<string>): Partial<HostSite> {
  if (!/@(?:_Z\d+)?cuda/.test(line)) return line.includes(' @exit(') ? { exits: true } : {};
  const allocated = ALLOCATES.exec(line)?.[1];
  return {
    usesResult: usedValues.has(instructionOf(line).result),
    variable: allocated && variableAt(allocated, body),
  };
}

/** Site number n is `sites[n - 1]`, to which this adds. */
export function withHostSites(ir: string, usersFiles: string[], sites: HostSite[]): string {
  const places = new IrPlaces(ir);
  const pointer = /[ (]ptr /.test(ir) ? 'ptr' : 'i32*';

  function bodyOf(each: IrFunction): string[] {
    const file = places.fileOf(each.heading);
    // A launch goes through a stub that has the kernel's line.
    if (!usersFiles.includes(file) || each.name.includes('__device_stub__')) return each.body;
    const variables = new Set<string>();
    const used = new Set(
      each.body.flatMap((line) => line.slice(line.indexOf(' = ') + 1).match(/%[\w.]+/g) ?? []),
    );
    let storedLine = 0;
    return each.body.flatMap((line, index) => {
      const { result, opcode, operands } = instructionOf(line);
      if (opcode === 'alloca') variables.add(result);
      if (/^\S/.test(line)) storedLine = 0;
      const isCall = opcode === 'call' || opcode === 'invoke';
      const isAccess = /^(?:load|store)$/.test(opcode) && !variables.has(valueOf(operands[1]));
      const at = places.lineOf(opcode === 'invoke' ? (each.body[index + 1] ?? '') : line);
      const mayFail = isAccess || /^(?:[su]div|[su]rem|br)$/.test(opcode);
      if (at === 0 || !(isCall || (mayFail && at !== storedLine))) return line;
      // The callee may be the user's too, and store sites of its own.
      storedLine = isCall ? 0 : at;
      const number = sites.push({ file, line: at, ...(isCall && siteOf(line, each, used)) });
      return [
        `  store volatile i32 ${number}, ${pointer} @warpscopeSite`,
        ...(isCall && CLOCKS.test(line) ? ['  call void @warpscopeReadsClock()'] : []),
        line,
      ];
    });
  }

  return [
    withBodies(ir, bodyOf).replace(HEAP_FUNCTIONS, '@warpscope_$1'),
    '@warpscopeSite = external thread_local(initialexec) global i32',
    'declare void @warpscopeReadsClock()',
    '',
  ].join('\n');
}
