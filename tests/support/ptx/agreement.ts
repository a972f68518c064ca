/** Runs forms on the emulator and on something else, and tells where the two differ. */
import { batchesOf, kernelOf } from './forms';
import { formatOf, isFloat, operandRows, valueOf } from './numbers';
import { emulate } from './running';

const EXAMPLES = 3;

/** These give the one NaN of their type. For others the manual does not say which it is. */
const FIXED_NAN = /^(add|sub|mul|fma|mad|mov|selp|slct)\..*f(16|32)/;

const halvesOf = (type, bits) => (type.endsWith('x2') ? [bits & 0xffffn, bits >> 16n] : [bits]);

function judgeFloats({ opcode, error }, type, sourceBits, ourBits, theirBits) {
  if (ourBits === theirBits) return 'agrees';
  const [ours, theirs] = [valueOf(type, ourBits), valueOf(type, theirBits)];
  if (Number.isNaN(ours) && Number.isNaN(theirs)) return FIXED_NAN.test(opcode) ? 'wrong' : 'open';
  const { fraction, bias, leastNormal } = formatOf(type);
  const flushes = /\.ftz|global\.add\.f32/.test(opcode);
  if (!error) {
    // Nor does it say whether a result is flushed before or after it is rounded.
    return flushes && Math.abs(ours) + Math.abs(theirs) === leastNormal ? 'open' : 'wrong';
  }
  const capped = (value) => Math.sign(value) * Math.min(Math.abs(value), 2 ** (bias + 1));
  const size = Math.max(Math.abs(capped(ours)), Math.abs(capped(theirs)));
  if (size === Infinity) return 'wrong';
  const ulp = 2 ** (Math.floor(Math.log2(Math.max(size, leastNormal))) - fraction);
  // The emulator's own answer is rounded, by half a unit in the last place.
  const allowed = error({ a: valueOf(type, sourceBits), size, ulp }) + ulp / 2;
  if (allowed === Infinity) return 'agrees';
  const distance = Math.abs(capped(ours) - capped(theirs));
  return distance <= allowed + (flushes ? leastNormal : 0) ? 'agrees' : 'wrong';
}

/** 'agrees', 'wrong', or 'open' for a difference that the manual allows. */
export function judge(form, sources, ours, theirs) {
  const verdicts = form.results.flatMap((type, result) => {
    if (ours[result] === theirs[result]) return [];
    if (form.open?.(sources, form.sources[0])) return ['open'];
    if (!isFloat(type)) return ['wrong'];
    const [a, b, c] = [sources[0], ours[result], theirs[result]].map((bits) =>
      halvesOf(type, bits),
    );
    return b.map((_, half) => judgeFloats(form, type.replace('x2', ''), a[half], b[half], c[half]));
  });
  return ['wrong', 'open'].find((verdict) => verdicts.includes(verdict)) ?? 'agrees';
}

const hex = (values) => values.map((value) => `0x${value.toString(16)}`).join(' ');

function compareBatch(forms, rows, run, report) {
  const kernel = kernelOf(forms, rows);
  let ours, theirs;
  try {
    ours = emulate(kernel).output;
    theirs = run(kernel).output;
  } catch (error) {
    // One statement that is refused must not hide the others.
    if (forms.length === 1) report.wrong.push(`${forms[0].text} did not run: ${error.message}`);
    else for (const form of forms) compareBatch([form], rows, run, report);
    return;
  }
  forms.forEach((form, index) => {
    if (kernel.bytesIn(ours, index).equals(kernel.bytesIn(theirs, index))) return;
    const found = { agrees: [], open: [], wrong: [] };
    rows.forEach((sources, row) => {
      const [a, b] = [ours, theirs].map((output) => kernel.resultsIn(output, index, row));
      found[judge(form, sources, a, b)].push([sources, a, b]);
    });
    for (const verdict of ['open', 'wrong']) {
      const all = found[verdict];
      const step = Math.ceil(all.length / (verdict === 'wrong' ? EXAMPLES : 1));
      const examples = all
        .filter((_, at) => at % step === 0)
        .map(([sources, a, b]) => `${hex(sources)} gives ${hex(b)}, emulated ${hex(a)}`);
      if (all.length > 0)
        report[verdict].push(`${form.text} (${all.length}) ${examples.join('; ')}`);
    }
  });
}

/** A line for each form that differs, with how often and a few examples. */
export function compareForms(forms, rowCount, run) {
  const report = { wrong: [], open: [] };
  for (const batch of batchesOf(forms))
    compareBatch(batch, operandRows(batch[0].sources, rowCount), run, report);
  return report;
}
