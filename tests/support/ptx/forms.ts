/**
 * A form is one instruction with all of its modifiers: { opcode, results, sources, text }. Its text
 * calls the results $d and $e, and the sources $a, $b, $c and $f. It may use a cell of its own in
 * global or shared memory, at $global and $shared.
 */
import { RANGES, widthOf } from './numbers';
import { kernelAround } from './running';

const RESULTS = ['$d', '$e'];
const SOURCES = ['$a', '$b', '$c', '$f'];
const BLOCK = 128;

/** 'a{,.b}.{c,d}' gives a.c, a.d, a.b.c and a.b.d. */
function expand(pattern) {
  const choice = /\{([^}]*)\}/.exec(pattern);
  if (!choice) return [pattern];
  return choice[1].split(',').flatMap((each) => expand(pattern.replace(choice[0], each)));
}

/**
 * The forms of a pattern. In a signature such as 'pred = T T', T is the opcode's last part and D
 * the one before it. In a text, OP is the whole opcode, and .T the bits of the first result.
 */
export function formsOf(pattern, signature, { text = undefined, ...rest } = {}) {
  return expand(pattern).map((opcode) => {
    const parts = opcode.split('.');
    const named = { T: parts.at(-1), D: parts.at(-2) };
    const [results, sources] = signature
      .split(' = ')
      .map((side) => side.split(' ').map((type) => named[type] ?? type));
    const operands = [
      RESULTS.slice(0, results.length).join('|'),
      ...SOURCES.slice(0, sources.length),
    ];
    const written = (text ?? `OP ${operands.join(', ')};`)
      .replaceAll('OP', opcode)
      .replaceAll('.T ', `.b${registerBits(results[0])} `);
    return { opcode, results, sources, text: written, ...rest };
  });
}

const registerBits = (type) =>
  type in RANGES || type === 'pred' ? 32 : Math.max(widthOf(type), 16);

const declared = (name, type) =>
  `.reg .${type === 'pred' ? type : `b${registerBits(type)}`} ${name};`;

function loaded(name, type, address) {
  if (type !== 'pred') return `ld.global.b${registerBits(type)} ${name}, [${address}];`;
  return `ld.global.b32 %word, [${address}]; setp.ne.b32 ${name}, %word, 0;`;
}

function stored(name, type, address) {
  if (type !== 'pred') return `st.global.b${registerBits(type)} [${address}], ${name};`;
  return `selp.b32 %word, 1, 0, ${name}; st.global.b32 [${address}], %word;`;
}

/**
 * One kernel in which each thread gives one row of sources to all of some forms, whose sources have
 * the same types. `resultsIn` reads a form's results for a row from its output.
 */
export function kernelOf(forms, rows) {
  const threads = Math.min(rows.length, BLOCK);
  const types = forms[0].sources;
  const offsetOf = (form, result) => 8 * rows.length * (RESULTS.length * form + result);
  const register = (placeholder) => placeholder.replace('$', '%');
  const steps = forms.flatMap(({ results, text }, form) => [
    '{',
    ...results.map((type, index) => declared(register(RESULTS[index]), type)),
    text
      .replaceAll('$global', `[%out+${offsetOf(form, 0)}]`)
      .replaceAll('$shared', '[%cell]')
      .replaceAll('$', '%'),
    ...results.map((type, index) =>
      stored(register(RESULTS[index]), type, `%out+${offsetOf(form, index)}`),
    ),
    '}',
  ]);
  const body = [
    `.shared .align 8 .b8 cells[${8 * BLOCK}];`,
    '.reg .b32 %word; .reg .b64 %cell;',
    'mov.u32 %word, %tid.x; mov.u64 %cell, cells; mad.wide.u32 %cell, %word, 8, %cell;',
    `mad.wide.u32 %in, %thread, ${8 * types.length}, %in;`,
    'mad.wide.u32 %out, %thread, 8, %out;',
    ...types.flatMap((type, index) => [
      declared(register(SOURCES[index]), type),
      loaded(register(SOURCES[index]), type, `%in+${8 * index}`),
    ]),
    ...steps,
  ];
  return {
    ptx: kernelAround(body.join('\n')),
    blocks: rows.length / threads,
    threads,
    inputs: BigUint64Array.from(rows.flat()),
    outputBytes: offsetOf(forms.length, 0),
    bytesIn: (output, form) => output.subarray(offsetOf(form, 0), offsetOf(form + 1, 0)),
    resultsIn: (output, form, row) =>
      forms[form].results.map((_, index) =>
        output.readBigUInt64LE(offsetOf(form, index) + 8 * row),
      ),
  };
}

/** Lists of forms that can share a kernel. */
export function batchesOf(forms, size = 48) {
  const lists = new Map();
  for (const form of forms) {
    const key = form.sources.join();
    lists.set(key, [...(lists.get(key) ?? []), form]);
  }
  return [...lists.values()].flatMap((list) =>
    Array.from({ length: Math.ceil(list.length / size) }, (_, at) =>
      list.slice(at * size, (at + 1) * size),
    ),
  );
}
