/**
 * Makes a program's host code say where it is. Before each call, and each access that could fault,
 * it stores the number of that site in a variable of its thread. So a CUDA call, a crash and a hang
 * all have the user's line, also from within a library, and no debugger is needed.
 */
import { IrPlaces } from './places';
import { instructionOf, valueOf, withBodies, type IrFunction } from './text';
import { showingFunction, withReadsShown } from './host-reads';

export interface HostSite {
  file: string;
  line: number;
  /** Of a call: whether the code does anything with what it returns. */
  usesResult?: boolean;
  /** Of an allocation: the variable that gets the pointer. Of an access: the device's that it is meant for. */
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

/**
 * Site number n is `sites[n - 1]`, to which this adds. `deviceVariables` has the source's names of
 * those that the host must not touch, by their symbols.
 */
export function withHostSites(
  ir: string,
  usersFiles: string[],
  sites: HostSite[],
  deviceVariables: Map<string, string>,
): string {
  const places = new IrPlaces(ir);
  const pointer = /[ (]ptr /.test(ir) ? 'ptr' : 'i32*';

  const bytePointer = pointer === 'ptr' ? 'ptr' : 'i8*';

  function bodyOf(each: IrFunction): string[] {
    const file = places.fileOf(each.heading);
    // A launch goes through a stub that has the kernel's line.
    if (!usersFiles.includes(file) || each.name.includes('__device_stub__')) return each.body;
    const variables = new Set<string>();
    const used = new Set(
      each.body.flatMap((line) => line.slice(line.indexOf(' = ') + 1).match(/%[\w.]+/g) ?? []),
    );
    // Grows by the addresses of their elements.
    const onDevice = new Map([...deviceVariables].map(([symbol, name]) => [`@${symbol}`, name]));
    const deviceVariableIn = (operand = ''): string | undefined =>
      onDevice.get(/@[\w.]+/.exec(operand)?.[0] ?? valueOf(operand));
    let storedLine = 0;
    return each.body.flatMap((line, index) => {
      const { result, opcode, operands } = instructionOf(line);
      if (opcode === 'alloca') variables.add(result);
      const variable = /^(?:load|store|getelementptr)$/.test(opcode)
        ? deviceVariableIn(operands[1])
        : undefined;
      if (variable && opcode === 'getelementptr') onDevice.set(result, variable);
      if (/^\S/.test(line)) storedLine = 0;
      const isCall = opcode === 'call' || opcode === 'invoke';
      const isAccess = /^(?:load|store)$/.test(opcode) && !variables.has(valueOf(operands[1]));
      const at = places.lineOf(opcode === 'invoke' ? (each.body[index + 1] ?? '') : line);
      const mayFail = isAccess || /^(?:[su]div|[su]rem|br)$/.test(opcode);
      const usesVariable = isAccess && variable !== undefined;
      if (at === 0 || !(isCall || usesVariable || (mayFail && at !== storedLine))) return line;
      // The callee may be the user's too, and store sites of its own.
      storedLine = isCall ? 0 : at;
      const number = sites.push({
        file,
        line: at,
        variable,
        ...(isCall && siteOf(line, each, used)),
      });
      return [
        `  store volatile i32 ${number}, ${pointer} @warpscopeSite`,
        ...(isCall && CLOCKS.test(line) ? ['  call void @warpscopeReadsClock()'] : []),
        ...(usesVariable ? ['  call void @warpscopeUsesVariable()'] : []),
        line,
      ];
    });
  }

  return [
    withBodies(withBodies(ir, bodyOf), (each) => withReadsShown(each, bytePointer)).replace(
      HEAP_FUNCTIONS,
      '@warpscope_$1',
    ),
    '@warpscopeSite = external thread_local(initialexec) global i32',
    'declare void @warpscopeReadsClock()',
    'declare void @warpscopeUsesVariable()',
    showingFunction(bytePointer),
    '',
  ].join('\n');
}
