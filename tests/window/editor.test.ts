/** The editor under real keys and real drops. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../support/lab';
import { dropPathsAt } from '../support/window';
import { describeWindow, shows, testWindow } from '../support/window-test';

const START = readFileSync('assets/problems/histogram/lessons/atomics/start.cu', 'utf8');
const RACE = '  bins[v] += 1;';

const textOf = async ({ page }) => (await page.locator('.cm-line').allTextContents()).join('\n');

async function openLesson(ui) {
  await ui.go('Learn');
  await ui.page.locator('.lesson-row', { hasText: 'Races and atomics' }).click();
  await ui.page.locator('.cm-note').first().waitFor();
}

describeWindow('the editor', () => {
  it('changes only what is typed, on either side of a note', async () => {
    const ui = await testWindow();
    const { keyboard } = ui.page;
    await openLesson(ui);
    for (const [keys, typed, wanted] of [
      [['End'], ' // A', `${RACE} // A\n}`],
      [['End', 'ArrowLeft'], ' + 0', '  bins[v] += 1 + 0;\n}'],
      [['End', 'Backspace'], ',0;', '  bins[v] += 1,0;\n}'],
      [['End', 'Enter'], 'v++;', `${RACE}\n  v++;\n}`],
      [['End', 'Delete'], 'v++;', `${RACE}v++;}`],
      [['End', 'ArrowRight'], 'v++;', `${RACE}\nv++;}`],
      [['End', 'ArrowRight', 'End'], ' // B', `${RACE}\n} // B`],
    ]) {
      await ui.page.locator('.lesson-verdict[aria-busy=false]').waitFor();
      await ui.page.locator('.cm-line.cm-bad:has(+ .cm-note)').click();
      for (const key of keys) await keyboard.press(key);
      await keyboard.type(typed);
      expect(await textOf(ui)).toBe(START.replace(`${RACE}\n}`, wanted));
      await ui.button('Start over').click();
    }
    // The message about the replaced text leaves the buttons free.
    const toasts = await ui.page.locator('.toasts').boundingBox();
    const verdict = await ui.page.locator('.lesson-verdict').boundingBox();
    expect(toasts.x + toasts.width).toBeLessThanOrEqual(verdict.x);
  });

  it('opens a file that is dropped on it, whether or not it can be edited', async () => {
    const ui = await testWindow();
    const dropOnCode = async (name) => {
      const file = path.join(scratch(), name);
      writeFileSync(file, `// ${name}\nint main() {}\n`);
      const { x, y } = await ui.page.locator('.cm-line').first().boundingBox();
      await dropPathsAt(ui, { x: x + 30, y: y + 8 }, file);
      await expect.poll(() => textOf(ui)).toBe(`// ${name}\nint main() {}\n`);
    };
    await openLesson(ui);
    await dropOnCode('first.cu');
    await dropOnCode('second.cu');
    await shows(ui, 'nav', /first\.cu[^]*second\.cu|second\.cu[^]*first\.cu/);
    await openLesson(ui);
    expect(await textOf(ui)).toBe(START);
  });
});
