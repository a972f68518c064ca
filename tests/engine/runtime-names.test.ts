/** Our runtime's numbers and strings, against those that a program prints when nvcc has built it. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { checked, programOf, whyNoPrograms } from '../support/checking-programs';
import { sharedLab } from '../support/cpu-lab';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { isInstalled } from '../support/programs';

const HEADERS = 'native/emulator/runtime/include/warpscope_host';
const lab = sharedLab();
const whySkipped = isInstalled('nvcc') ? await whyNoPrograms(lab) : 'nvcc is not on the PATH.';

function printingEveryName() {
  const text = readdirSync(HEADERS)
    .map((file) => readFileSync(path.join(HEADERS, file), 'utf8'))
    .join('');
  const all = (pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
  const errors = all(/each\((cuda\w+),/g);
  const numbers = [
    ...errors,
    ...all(/each\(([A-Z]\w+), \d/g).map((name) => `cudaDevAttr${name}`),
    ...all(/#define (cuda\w+) /g),
    ...all(/enum \w+ \{([^}]*)\}/g).flatMap((members) => members.match(/\bcuda\w+/g) ?? []),
  ];
  return `#include <stdio.h>
    int main() {
      ${numbers.map((name) => `printf("${name} %ld\\n", (long)${name});`).join('\n')}
      ${errors.map((name) => `puts(cudaGetErrorName(${name})); puts(cudaGetErrorString(${name}));`).join('\n')}
    }`;
}

describeUnless(whySkipped, 'the runtime', () => {
  it("has CUDA's codes, flags and error strings", async () => {
    const [source, cwd] = [printingEveryName(), scratch()];
    writeFileSync(path.join(cwd, 'names.cu'), source);
    execFileSync('nvcc', ['-w', 'names.cu', '-o', 'names'], { cwd });
    const theirs = execFileSync(path.join(cwd, 'names'), { encoding: 'utf8' });
    expect(theirs).toContain('an illegal memory access');
    expect((await checked(lab, programOf(source))).program.stdout).toBe(theirs);
  });
});
