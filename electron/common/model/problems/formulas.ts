/** The expressions of one problem.json, as functions of a request's parameters. */
import { unique } from '../../base/collections';
import { InputError, quoted, within, type Path } from '../../base/errors';
import { parseExpression, type Expression } from '../../base/expression';
import { list } from '../../base/format';
import type { Params, ParamValue } from '../../base/params/param';
import { isConstant } from '../source/own-kernel';
import type { ProblemDefinition } from './definition';

export interface Formula {
  (params: Params): number;
  /** The parameters that it depends on. */
  reads: string[];
}

/** In a request, a name in capitals is a constant of the user's kernel. So there, N is n. */
export const keyOf = (name: string): string => (isConstant(name) ? name.toLowerCase() : name);

export const at = <Value>([first, ...rest]: Path, read: () => Value): Value =>
  first === undefined ? read() : within(first, () => at(rest, read));

export class Formulas {
  private readonly defined = new Map<string, { expression: Expression; reads: string[] }>();
  private readonly params: string[];

  constructor({ params, define = {} }: ProblemDefinition) {
    this.params = Object.keys(params);
    for (const [name, text] of Object.entries(define))
      this.defined.set(name, this.parse(text, ['define', name]));
  }

  real(text: string | number, path: Path): Formula {
    return this.formula(text, path, false);
  }

  /** Throws unless its value is a whole number of at least `least`. */
  count(text: string | number, path: Path, least = 1): Formula {
    const formula = this.formula(text, path, true);
    const checked = (params: Params): number => {
      const value = formula(params);
      if (Number.isInteger(value) && value >= least) return value;
      const given = formula.reads.map((name) => `${name} = ${String(params[name])}`);
      throw new InputError(
        `${given.length > 0 ? `With ${list(given)}, ` : ''}${quoted(text)} is ${value}, where a whole number of ${least} or more is needed.`,
      );
    };
    return Object.assign(checked, { reads: formula.reads });
  }

  private parse(text: string | number, path: Path): { expression: Expression; reads: string[] } {
    return at(path, () => {
      const expression = parseExpression(text);
      const reads = expression.names.flatMap((name) => {
        if (this.params.includes(name)) return [keyOf(name)];
        const known = [...this.params, ...this.defined.keys()];
        const earlier = this.defined.get(name);
        if (earlier) return earlier.reads;
        throw new InputError(
          `${quoted(name)} is not a parameter.${known.length > 0 ? ` Use ${list(known, 'or')}.` : ''}`,
        );
      });
      return { expression, reads: unique(reads) };
    });
  }

  private formula(text: string | number, path: Path, whole: boolean): Formula {
    const { expression, reads } = this.parse(text, path);
    const valueOf = (params: Params): number => {
      // Remembered, or a chain of definitions that each use the last twice would never end.
      const known = new Map<string, ParamValue>();
      const scope = (name: string): ParamValue => {
        const value =
          known.get(name) ??
          this.defined.get(name)?.expression.valueIn(scope, whole) ??
          params[keyOf(name)] ??
          NaN;
        known.set(name, value);
        return value;
      };
      return expression.valueIn(scope, whole);
    };
    return Object.assign(valueOf, { reads });
  }
}
