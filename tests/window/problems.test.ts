import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { sharedLab } from '../support/cpu-lab';
import { whyNoClang } from '../support/kernels';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { dropPaths, replaceText, whyNoWindow } from '../support/window';
import {
  seriousViolations,
  shows,
  storedSettings,
  testWindow,
  typeLine,
} from '../support/window-test';

const STATEMENT = `Do **this**. <b onclick="x()">raw</b> ![a cat](https://example.invalid/cat.png)
[safe](https://example.invalid/) [unsafe](javascript:alert(1)) [local](file:///etc/passwd)`;

const change = (file, before, after) =>
  writeFileSync(file, readFileSync(file, 'utf8').replace(before, after));

/** It has the name of one of ours. */
function teachersAdd() {
  const folder = path.join(scratch(), 'lab');
  cpSync('tests/problems/saxpy', folder, { recursive: true });
  change(path.join(folder, 'problem.json'), '"name": "saxpy"', '"name": "add"');
  writeFileSync(path.join(folder, 'statement.md'), STATEMENT);
  return folder;
}

describeUnless(whyNoWindow() ?? (await whyNoClang(sharedLab())), "a teacher's problem", () => {
  it('is opened, trusted, solved, handed in, reloaded and remembered, apart from ours', async () => {
    const [ui, folder] = [await testWindow(), teachersAdd()];
    await dropPaths(ui, folder);
    await shows(ui, '.task', /Do this\. <b onclick="x\(\)">raw<\/b> \[Picture: a cat\]/);
    await shows(ui, '.task a, .task img, .task b', /^safe$/);
    await shows(ui, '.compiler-report', /^It has not been compiled\.$/);
    expect(await seriousViolations(ui)).toEqual([]);
    await ui.button('Trust and run').click();
    await shows(ui, '.banner p', /1,000 cells are wrong/);
    await replaceText(ui, 'Your kernel', readFileSync(path.join(folder, 'reference.cu'), 'utf8'));
    await typeLine(ui, '// mine');
    await ui.run();
    await shows(ui, '.runs [data-variant=custom]', /ok/);

    const saved = await ui.saveInto();
    await ui.menu('saveSnapshot');
    await shows(ui, '.toast', /Saved/);
    const snapshot = path.join(saved, readdirSync(saved)[0]);
    const { cases } = JSON.parse(readFileSync(snapshot, 'utf8')).request.problem;
    expect(cases.map(({ params }) => params.n)).toEqual([256, 1]);

    await ui.go('Matrix add');
    await shows(ui, '.controls h1', /^Matrix add$/);
    expect(await ui.page.locator('.code-pane').count()).toBe(0);

    await ui.go('Scale and add');
    change(path.join(folder, 'problem.json'), '"shape": ["n"]', '"shape": ["m"]');
    await ui.menu('reload');
    await shows(ui, '.toast', /problem\.json, line \d+, column \d+ .*"m" is not a parameter/);
    change(path.join(folder, 'problem.json'), '"shape": ["m"]', '"shape": ["n"]');
    change(path.join(folder, 'reference.cu'), '+ y[i]', '- y[i]');
    await ui.menu('reload');
    await shows(ui, '.banner p', /cells are wrong/);
    await expect.poll(() => Object.keys(storedSettings(ui.home).drafts)).toHaveLength(2);
    await ui.close();

    const again = await testWindow({ home: ui.home });
    await shows(again, '.cm-content', /^\/\/ mine/);
    await shows(again, '.banner p', /cells are wrong/);
    // The snapshot has the other reference, so it is another problem, and nobody's to run yet.
    await dropPaths(again, snapshot);
    await shows(again, '.nav-item[aria-current]', /^Scale and add \(2\)$/);
    await shows(again, '.runs [data-variant=custom]', /ok/);
    await shows(again, '.foreign', /brings code of its own: reference\.cu/);
    await again.tab('Task');
    await again.button('Remove from the list').click();
    await expect
      .poll(() => Object.values(storedSettings(ui.home).problems))
      .toMatchObject([{ trusted: true }]);
  });
});
