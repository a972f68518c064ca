/** Arithmetic over named values, such as "2 * n + 1". It is parsed, and never run as code. */
import jsep from 'jsep';
import { InputError, messageOf, quoted } from './errors';
import { list } from './format';
import type { ParamValue } from './params/param';

export type Scope = (name: string) => ParamValue;

export interface Expression {
  /** The names that it reads. */
  names: string[];
  /** With `whole`, a division drops its remainder, as one of integers does in C. */
  valueIn(scope: Scope, whole?: boolean): number;
}

type Value = ParamValue | undefined;
type Step = (scope: Scope, whole: boolean) => Value;

const FUNCTIONS = new Map<string, (...values: number[]) => number>(
  (['min', 'max', 'abs', 'sqrt', 'pow', 'log2', 'ceil', 'floor'] as const).map((name) => [
    name,
    Math[name].bind(Math),
  ]),
);

const numeric =
  (operate: (a: number, b: number, whole: boolean) => Value) =>
  (a: Value, b: Value, whole: boolean): Value =>
    operate(Number(a), Number(b), whole);

const OPERATORS: Record<string, (a: Value, b: Value, whole: boolean) => Value> = {
  '+': numeric((a, b) => a + b),
  '-': numeric((a, b) => a - b),
  '*': numeric((a, b) => a * b),
  '/': numeric((a, b, whole) => (whole ? Math.trunc(a / b) : a / b)),
  '%': numeric((a, b) => a % b),
  '<<': numeric((a, b) => a * 2 ** b),
  '>>': numeric((a, b) => Math.floor(a / 2 ** b)),
  '<': numeric((a, b) => a < b),
  '<=': numeric((a, b) => a <= b),
  '>': numeric((a, b) => a > b),
  '>=': numeric((a, b) => a >= b),
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '&&': (a, b) => a && b,
  '||': (a, b) => a || b,
};

function stepOf(given: jsep.Expression, names: Set<string>): Step {
  const node = given as jsep.CoreExpression;
  const of = (part: jsep.Expression): Step => stepOf(part, names);
  switch (node.type) {
    case 'Literal': {
      const { value } = node;
      if (typeof value === 'object') break;
      return () => value;
    }
    case 'Identifier':
      names.add(node.name);
      return (scope) => scope(node.name);
    case 'UnaryExpression': {
      if (node.operator !== '-') break;
      const operand = of(node.argument);
      return (...where) => -Number(operand(...where));
    }
    case 'BinaryExpression': {
      const operate = OPERATORS[node.operator];
      if (!operate)
        throw new InputError(`it has the operator ${node.operator}, which is not known`);
      const [left, right] = [of(node.left), of(node.right)];
      return (scope, whole) => operate(left(scope, whole), right(scope, whole), whole);
    }
    case 'ConditionalExpression': {
      const [test, yes, no] = [of(node.test), of(node.consequent), of(node.alternate)];
      return (...where) => (test(...where) ? yes : no)(...where);
    }
    case 'MemberExpression': {
      if (!node.computed) break;
      const [pair, index] = [of(node.object), of(node.property)];
      return (...where) => {
        const ends = pair(...where);
        return Array.isArray(ends) ? ends[Number(index(...where))] : undefined;
      };
    }
    case 'CallExpression': {
      const callee = node.callee as jsep.CoreExpression;
      const call = callee.type === 'Identifier' ? FUNCTIONS.get(callee.name) : undefined;
      if (!call) throw new InputError(`it may call only ${list([...FUNCTIONS.keys()], 'or')}`);
      const values = node.arguments.map(of);
      // Whoever rounds a quotient wants it exact.
      return (scope) => call(...values.map((value) => Number(value(scope, false))));
    }
  }
  throw new InputError('it may have only numbers, parameters and arithmetic, as in "2 * n + 1"');
}

export function parseExpression(text: string | number): Expression {
  if (typeof text === 'number') return { names: [], valueIn: () => text };
  const names = new Set<string>();
  try {
    const step = stepOf(jsep(text), names);
    return { names: [...names], valueIn: (scope, whole = false) => Number(step(scope, whole)) };
  } catch (error) {
    const why = messageOf(error).replace(/^[A-Z]/, (letter) => letter.toLowerCase());
    throw new InputError(`${quoted(text)} cannot be read: ${why}.`);
  }
}
