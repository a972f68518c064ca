import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { makePreset } from '#common/files/preset';
import { describeBrowser, openBrowser } from '../support/browser';
import { whyNoPrograms } from '../support/checking-programs';
import { testCli } from '../support/cli';
import { sharedLab } from '../support/cpu-lab';
import { recording } from '../support/fixtures';
import { WITHOUT_CLANG } from '../support/kernels';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { dropPaths, openWindow, replaceText, whyNoWindow } from '../support/window';
import {
  describeWindow,
  drop,
  seriousViolations,
  shows,
  storedSettings,
  testWindow,
} from '../support/window-test';

const noPrograms = await whyNoPrograms(sharedLab());

const solutionOf = (problem, lesson) =>
  readFileSync(`assets/problems/${problem}/lessons/${lesson}/solution.cu`, 'utf8');

async function openLesson(ui, title) {
  await ui.go('Learn');
  await ui.page.locator('.lesson-row', { hasText: title }).click();
}

async function solve(ui, text) {
  await replaceText(ui, 'Your answer', text);
  await shows(ui, '.lesson-verdict', /Done\./);
}

describeWindow('the first launch', () => {
  it('says what its picture is, and keeps rates back until they mean something', async () => {
    const ui = await testWindow();
    await shows(
      ui,
      '.welcome',
      /100 threads each wrote one cell.*Start learning.*Open my program.*Explore/s,
    );
    expect(await seriousViolations(ui)).toEqual([]);
    await ui.button('Explore').click();
    await shows(ui, '.banner p', /^All 4 results are right\.$/);
    await shows(ui, '.runs', /cpu-tuned/);
    expect(await ui.page.locator('.lab').innerText()).not.toMatch(
      /Occupancy|waves|Rate|\d×\s|Use 16|Start learning/,
    );
    await expect.poll(() => storedSettings(ui.home).wasWelcomed).toBe(true);

    for (const side of ['Rows', 'Columns']) await ui.field(side).fill('300');
    await shows(ui, '.lab', /Use 16×10.*Occupancy.*Rate/s);

    await drop(ui, 'theirs.warpscope', JSON.stringify(recording('textbook-matmul')));
    await shows(ui, '.context', /A recording, made on/);
    const preset = makePreset('week-1', 'Run this twice.', {
      experiment: 'matmul',
      params: { m: 4096 },
    });
    await drop(ui, 'week-1.json', JSON.stringify(preset));
    await shows(ui, '.context', /week-1\. Run this twice\./);
  });

  it('is none to a user of the release, and without clang a lesson says what to do', async () => {
    const home = scratch();
    cpSync('tests/fixtures/v1/library/settings.json', path.join(home, 'settings.json'));
    const ui = await openWindow({ home, env: WITHOUT_CLANG });
    onTestFinished(() => ui.close());
    await shows(ui, '.status-bar', /engine ready/);
    expect(await ui.page.locator('.welcome').count()).toBe(0);
    await openLesson(ui, 'Guard the edges');
    await shows(ui, '.lesson', /Blocks come only whole.*needs clang.*install/s);
  });
});

describeUnless(whyNoWindow() ?? noPrograms, 'the course', () => {
  it('checks a kernel as it is typed and a program when asked, and remembers both', async () => {
    const ui = await testWindow();
    await ui.button('Start learning').click();
    await shows(ui, '.lesson-verdict', /40 cells were never written/);
    await ui.button('Hint').click();
    await shows(ui, '.lesson-hints', /^Line 3 takes[^\n]*$/);
    expect(await seriousViolations(ui)).toEqual([]);
    await replaceText(ui, 'Your answer', 'int row = ;');
    await shows(ui, '.lesson-verdict', /Line 1: expected expression/);
    await ui.page.locator('.lesson [data-cells="6x8"]').waitFor();
    await solve(ui, `// mine\n${solutionOf('fill', 'one-thread-one-cell')}`);
    await ui.button('Next lesson').click();
    await shows(ui, '.lesson h1', /^2\. Many blocks/);

    await openLesson(ui, 'Copy in, copy out');
    await shows(ui, '.lesson .output', /0 0 0 0/);
    await replaceText(ui, 'Your answer', solutionOf('add', 'copies'));
    await shows(ui, '.lesson-verdict[aria-busy=false]', /Press Check/);
    await ui.page.keyboard.press('ControlOrMeta+Enter');
    await shows(ui, '.lesson-verdict', /Done\..*Cold unified memory/s);
    await expect.poll(() => Object.keys(storedSettings(ui.home).passedLessons)).toHaveLength(2);
    await ui.close();

    const again = await testWindow({ home: ui.home });
    await shows(again, '.outcome', /^All 4 results are right/);
    await again.go('Learn');
    await shows(again, '.page', /2 of 12 done/);
    expect(await seriousViolations(again)).toEqual([]);
    await openLesson(again, 'Which thread');
    await shows(again, '.lesson-verdict', /Done\./);
    await again.button('Open in the lab').click();
    await expect.poll(() => again.field('Your kernel').innerText()).toMatch(/^\/\/ mine/);
    await shows(again, '.runs [data-variant=custom]', /ok/);
  });

  it("takes a teacher's lessons, runs none unasked, and keeps them passed through a reload", async () => {
    const cli = testCli();
    await cli.run('problem new lab');
    const [ui, file] = [await testWindow(), (name) => path.join(cli.cwd, 'lab', name)];
    await dropPaths(ui, file(''));
    await ui.button('Trust and run').click();
    await openLesson(ui, 'Count from the end');
    await shows(ui, '.lesson', /13\. Count from the end.*No picture yet/s);
    await ui.button('Trust and check').click();
    await shows(ui, '.lesson-verdict', /See the note under line 3/);
    await solve(ui, readFileSync(file('lessons/from-the-end/solution.cu'), 'utf8'));

    const mend = () =>
      writeFileSync(
        file('reference.cu'),
        `// Mended.\n${readFileSync(file('reference.cu'), 'utf8')}`,
      );
    mend();
    await ui.menu('reload');
    await shows(ui, '.toast', /Reloaded/);
    await shows(ui, '.lesson', /13\. Count from the end/);

    // The work on a lesson is kept while the lesson is away, through any change to its problem.
    await ui.go('Learn');
    for (const [from, to, progress] of [
      ['lessons', '../away', /0 of 12 done/],
      ['../away', 'lessons', /1 of 13 done/],
    ]) {
      renameSync(file(from), file(to));
      mend();
      await ui.menu('reload');
      await shows(ui, '.page', progress);
    }

    const definition = file('lessons/from-the-end/lesson.json');
    await openLesson(ui, 'Count from the end');
    await shows(ui, '.lesson-verdict', /Done/);
    writeFileSync(
      definition,
      readFileSync(definition, 'utf8').replace('"cases"', '"atMost": { "sectors": 0 }, "cases"'),
    );
    await ui.menu('reload');
    await shows(ui, '.lesson-verdict', /and 0 are enough/);
  });
});

describeUnless(noPrograms, 'two tabs', () =>
  describeBrowser('of a browser', () => {
    it("add to each other's progress", async () => {
      const { ui, cli, openTab } = await openBrowser();
      const other = await openTab();
      await openLesson(ui, 'Which thread');
      await solve(ui, solutionOf('fill', 'one-thread-one-cell'));
      await expect.poll(() => Object.keys(storedSettings(cli.home).passedLessons)).toHaveLength(1);
      await openLesson(other, 'Guard the edges');
      await solve(other, solutionOf('fill', 'guard'));
      await other.go('Learn');
      await shows(other, '.page', /2 of 12 done/);
      await expect.poll(() => Object.keys(storedSettings(cli.home).passedLessons)).toHaveLength(2);
    });
  }),
);
