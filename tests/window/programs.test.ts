import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { openBrowser, describeBrowser } from '../support/browser';
import { sharedLab } from '../support/cpu-lab';
import { whyNoClang } from '../support/kernels';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { dropPaths, replaceText, whyNoWindow } from '../support/window';
import { seriousViolations, shows, storedSettings, testWindow } from '../support/window-test';

const kernel = (guard) => `__global__ void count(int* cells, int n, int from) {
  const int i = threadIdx.x;
  ${guard}cells[i] = from + i;
}
`;

function writeProgram() {
  const folder = scratch();
  const [main, header, trace] = ['main.cu', 'count.cuh', 'ran'].map((name) =>
    path.join(folder, name),
  );
  writeFileSync(header, kernel(''));
  writeFileSync(
    main,
    `#include "count.cuh"
int main(int, char** words) {
  fclose(fopen(${JSON.stringify(trace)}, "w"));
  fputs("kept", fopen("note.txt", "w"));
  int from, last, *cells;
  scanf("%d", &from);
  cudaMalloc(&cells, 24 * sizeof(int));
  count<<<1, 32>>>(cells, 24, 0);
  count<<<1, 32>>>(cells, 24, from);
  cudaMemcpy(&last, cells + 23, sizeof last, cudaMemcpyDeviceToHost);
  cudaFree(cells);
  printf("%s: %d\\n", words[1], last);
}
`,
  );
  return { folder, main, header, trace };
}

const paste = ({ page }, text) =>
  page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);

async function firstCell(ui) {
  await ui.drawn();
  await ui.page.locator('.heatmap canvas').press('ArrowLeft');
  return ui.page.locator('.story dd').first().innerText();
}

const noClang = await whyNoClang(sharedLab());

describeUnless(whyNoWindow() ?? noClang, 'a whole program', () => {
  it('waits to be run, shows its story, follows its files, and is kept', async () => {
    const [ui, { main, header, trace }] = [await testWindow(), writeProgram()];
    await dropPaths(ui, main);
    await shows(ui, '.foreign', /with your rights/);
    await ui.field('Arguments').fill('"two words"');
    await ui.field('Input').fill('100');
    await ui.page.getByRole('checkbox', { name: 'Run on each save' }).check();
    expect(existsSync(trace)).toBe(false);

    await ui.button('Run').click();
    await shows(ui, '.banner p', /^count\.cuh: /);
    await shows(ui, '.cm-line.cm-bad', /cells\[i\] = from \+ i/);
    expect(existsSync(trace)).toBe(true);
    await ui.page.getByRole('button', { name: /^cudaMalloc/ }).click();
    await shows(ui, '.cm-spot', /cudaMalloc\(&cells/);
    expect(await seriousViolations(ui)).toEqual([]);

    writeFileSync(header, kernel('if (i < n) '));
    await shows(ui, '.output pre', /^two words: 123/);
    await shows(ui, '.banner p', /^No mistake was found in 2 launches/);
    await ui.tab('Warp');
    await shows(ui, '.cm-spot', /if \(i < n\) cells/);
    await ui.tab('Buffers');
    expect(await firstCell(ui)).toBe('100');
    await ui.page.getByLabel('Which launch').selectOption('1');
    await ui.field('Width').fill('6');
    await ui.page.locator('[data-cells="4x6"]').waitFor();
    expect(await firstCell(ui)).toBe('0');

    const saved = await ui.saveInto();
    await ui.button('Export').click();
    await ui.field('Title').fill('Mended');
    await ui.button('HTML').click();
    await shows(ui, '.toast', /Saved/);
    expect(readFileSync(path.join(saved, readdirSync(saved)[0]), 'utf8')).toContain(
      'two words: 123',
    );
    await ui.button('Close').click();
    await ui.button('Save note.txt').click();
    await expect.poll(() => readFileSync(path.join(saved, 'note.txt'), 'utf8')).toBe('kept');
    await ui.go('History');
    await shows(ui, '.entry', /^Mended\nmain\.cu two words$/);
    await ui.button('main.cu two words').click();
    await shows(ui, '.cm-line.cm-bad', /^\s*cells\[i\] = from \+ i/);

    await paste(ui, 'int main() {}\r\n');
    await replaceText(ui, 'Source of pasted.cu', 'int main() { return typed; }');
    await expect
      .poll(() => Object.values(storedSettings(ui.home).drafts ?? {}))
      .toEqual(['int main() { return typed; }']);
    await ui.close();

    const again = await testWindow({ home: ui.home });
    await again.go('pasted.cu');
    await again.button('Run').click();
    await shows(again, '.cm-note', /undeclared identifier 'typed'/);
  });
});

describeBrowser('folders in a browser', () => {
  it('open as a problem or as a program', async () => {
    const [{ ui }, { folder, trace }] = [await openBrowser(), writeProgram()];
    await dropPaths(ui, path.resolve('tests/problems/saxpy'));
    await shows(ui, '.task', /with one thread for each cell/);
    await dropPaths(ui, folder);
    await shows(ui, '.program [role=radiogroup]', /count\.cuh/);
    await shows(ui, '.cm-content', /^#include "count\.cuh"/);
    expect(existsSync(trace)).toBe(false);
    expect(ui.errors).toEqual([]);
  });
});
