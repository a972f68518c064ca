/** What a problem asks of a kernel's declaration, and gives it before its first line. */
import type { Params } from '../base/params/param';
import { CELL_TYPES, type CellType } from '../model/problems/cell-types';
import { keyOf } from '../model/problems/formulas';
import type { Problem } from '../model/problems/problem';
import { PRELUDE_FILE } from '../model/problems/definition';

export function signatureOf({ kernel }: Problem): string {
  const parameters = kernel?.parameters.map(({ type, name }) => `${type} ${name}`) ?? [];
  return `__global__ void ${kernel?.name}(${parameters.join(', ')})`;
}

/** Defined while the bounds check is switched off. A kernel puts its check under #ifndef. */
export const NO_BOUNDS_CHECK = 'NO_BOUNDS_CHECK';

export function preludeOf({ data, files }: Problem, params: Params): string {
  const aliases = Object.entries(data.params).flatMap(([name, param]) => {
    if (param.type !== 'cell-type') return [];
    const chosen = (params[keyOf(name)] ?? param.choices[0]) as CellType;
    return [
      `#define WS_${name.toUpperCase()}_${chosen.toUpperCase()} 1\n`,
      `using ${param.alias} = ${CELL_TYPES[chosen].inCpp};\n`,
    ];
  });
  const unguarded = params.guard === false ? `#define ${NO_BOUNDS_CHECK}\n` : '';
  return unguarded + aliases.join('') + (files[PRELUDE_FILE] ?? '');
}

/**
 * Declares `name`, which takes only a kernel with the problem's parameters. A `const` may be left
 * out, and an array of 64-bit integers may have either sign, since atomicAdd knows only one.
 * A system's int64_t may be a long, for which a long long does as well.
 * A pointer of any type may follow them, if the problem has scratch.
 */
export function signatureCheck({ kernel, data }: Problem, name: string): string {
  const types = kernel?.parameters.map(({ type }) => type).join(', ');
  const [plain, list, same] = ['plain', 'list', 'same'].map((part) => `${name}_${part}`);
  const withScratch = data.scratch
    ? `template <class T> char ${name}(void (*)(${types}, T*));`
    : '';
  return `${withScratch}char ${name}(void (*)(${types}));
template <class T> struct ${plain} { using type = T; };
template <class T> struct ${plain}<const T*> : ${plain}<T*> {};
template <> struct ${plain}<unsigned long long*> { using type = int64_t*; };
template <> struct ${plain}<long long*> { using type = int64_t*; };
template <> struct ${plain}<long long> { using type = int64_t; };
template <> struct ${plain}<unsigned long long> { using type = uint64_t; };
template <class... T> using ${list} = void (*)(typename ${plain}<T>::type...);
template <class A, class B> struct ${same} {};
template <class A> struct ${same}<A, A> { using type = char; };
template <class... T> typename ${same}<${list}<T...>, ${list}<${types}>>::type ${name}(void (*)(T...));`;
}
