import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { testCli } from '../support/cli';
import { CLASS, classZip, pathInClass, pointsOf, zipOf } from '../support/made-up-class';
import { choosing, dropPathsAt, openWindow } from '../support/window';
import { describeWindow, seriousViolations, shows, testWindow } from '../support/window-test';

describeWindow('grading', () => {
  it('gives a made-up class its marks, also after a stop, and shows a case in the lab', async () => {
    const ui = await testWindow();
    await ui.go('Matrix multiply');
    await ui.go('Class');
    await ui.field('Seed').fill('7');
    await choosing(ui, () => ui.button('Choose files or a zip…').click(), [classZip()]);
    await shows(ui, '.page', /Graded [2-9]/);
    await ui.button('Stop').click();
    await shows(ui, '.page', /not graded yet/);
    await ui.field('Seed').fill('');
    await ui.button('Go on').click();
    await ui.page.getByText('18 students: 6 with full marks').waitFor({ timeout: 240_000 });
    await shows(ui, '.page', /with seed 7\.[^]*Copied\s+8 of 8\s+It is identical to \S*Plain/);
    await shows(ui, '.page aside', /does not compile\s+3[^]*2 files left out[^]*notes\.docx/);

    const saved = await ui.saveInto();
    for (const name of ['Marks as CSV', 'Feedback pages']) await ui.button(name).click();
    await expect.poll(() => readdirSync(saved).sort()).toEqual(['feedback.zip', 'marks.csv']);
    const rows = parse(readFileSync(path.join(saved, 'marks.csv')), { columns: true, bom: true });
    expect(Object.fromEntries(rows.map(({ file, score }) => [file, Number(score)]))).toEqual(
      Object.fromEntries(CLASS.map((each) => [`class.zip/${pathInClass(each)}`, pointsOf(each)])),
    );
    expect(Object.keys(unzipSync(readFileSync(path.join(saved, 'feedback.zip'))))).toHaveLength(18);

    await ui.button('Racy').click();
    expect(await seriousViolations(ui)).toEqual([]);
    await ui.page.locator('.case', { hasText: 'm = 33' }).click();
    await ui.button('Trust and run').click();
    await shows(ui, '.banner', /tile[AB]/);
    expect(await ui.field('m').inputValue()).toBe('33');
  }, 300_000);

  it('marks with the folder as it is now, warns of a packed file, and keeps its marks', async () => {
    const cli = testCli();
    const at = (name) => path.join(cli.cwd, name);
    await cli.run('problem new reverse');
    await cli.run('problem pack reverse --out hw.warpscope --without-reference');
    const right = readFileSync(at('reverse/reference.cu'), 'utf8');
    const handedIn = (id) => [`Ana Silva_${id}_assignsubmission_file/k.cu`, right];
    writeFileSync(at('class.zip'), zipOf(Object.fromEntries([11, 12].map(handedIn))));

    const ui = await openWindow({ env: { CUDA_VISIBLE_DEVICES: '' } });
    onTestFinished(() => ui.close());
    async function dropOnClass(name) {
      await ui.go('Class');
      await ui.field('Seed').waitFor();
      const { x, y, height } = await ui.page.locator('main').boundingBox();
      await dropPathsAt(ui, { x: x + 200, y: y + height - 20 }, at(name));
    }
    await dropOnClass('reverse');
    await ui.button('Trust and run').click();
    await ui.settled();
    await dropOnClass('class.zip');
    await shows(ui, '.page', /2 with full marks[^]*Ana Silva \(11\)[^]*Ana Silva \(12\)/);

    const definition = JSON.parse(readFileSync(at('reverse/problem.json'), 'utf8'));
    const cases = [{ params: { n: 3 }, points: 70, hidden: true }];
    writeFileSync(at('reverse/problem.json'), JSON.stringify({ ...definition, cases }));
    await ui.button('Grade again').click();
    await shows(ui, '.page', /a mean of 70 of 70/);

    await dropOnClass('hw.warpscope');
    await shows(ui, '.foreign', /code of its own: only its starter\./);
    await ui.tab('Code');
    await shows(ui, '.view', /There is no other code/);
    await ui.go('Learn');
    await ui.page.locator('.lesson-row').first().waitFor();
    const lessons = await ui.page.locator('.lesson-row b').allInnerTexts();
    expect(lessons).toEqual([...new Set(lessons)]);
    await ui.go('Class');
    await ui.page
      .getByRole('combobox', { name: 'Problem' })
      .selectOption({ label: `${definition.title} (packed file)` });
    await shows(ui, '.page', /A packed problem has no hidden cases[^]*a mean of 70 of 70/);
  });

  it('opens a packed problem, tests all its cases, and loads the one that fails', async () => {
    const cli = testCli();
    await cli.run('problem new reverse');
    const starter = readFileSync(path.join(cli.cwd, 'reverse/reference.cu'), 'utf8');
    writeFileSync(
      path.join(cli.cwd, 'reverse/starter.cu'),
      starter.replace('input[n - 1 - i]', 'fabsf($&)'),
    );
    await cli.run('problem pack reverse --out hw.warpscope --without-reference');

    const args = [path.join(cli.cwd, 'hw.warpscope')];
    const ui = await openWindow({ args, env: { CUDA_VISIBLE_DEVICES: '' } });
    onTestFinished(() => ui.close());
    await shows(ui, '.task', /in the opposite order/);
    await ui.button('Trust and run').click();
    await ui.button('Test all cases').click();
    await shows(
      ui,
      '.view',
      /3 of 4 points[^]*Negative values\s+Failed: wrong values[^]*cells are wrong/,
    );
    await shows(ui, '.banner[data-tone=bad]', /right with these controls, but fails case \d\./);
    expect(await seriousViolations(ui)).toEqual([]);
    await ui.page.locator('.case', { hasText: 'Negative values' }).click();
    await shows(ui, '.banner', /cells are wrong/);
  });
});
