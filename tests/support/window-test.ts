import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { describeUnless } from './needs';
import { whyNoWindow, openWindow } from './window';

export const describeWindow = (name, body) => describeUnless(whyNoWindow(), name, body);

/** A window without a GPU, showing its first result. The test fails if the page logs an error. */
export async function testWindow({ env, ...options } = {}) {
  const ui = await openWindow({ env: { CUDA_VISIBLE_DEVICES: '', ...env }, ...options });
  onTestFinished(async () => {
    await ui.close();
    expect(ui.errors).toEqual([]);
  });
  await ui.settled();
  return ui;
}

/** Waits until what `selector` finds has the text. */
export const shows = ({ page }, selector, text) =>
  expect.poll(async () => (await page.locator(selector).allInnerTexts()).join('\n')).toMatch(text);

/** Takes a name and a text for each file. */
export const drop = ({ page }, ...files) =>
  page.evaluate((namesAndTexts) => {
    const dataTransfer = new DataTransfer();
    for (let at = 0; at < namesAndTexts.length; at += 2)
      dataTransfer.items.add(new File([namesAndTexts[at + 1]], namesAndTexts[at]));
    document.body.dispatchEvent(
      new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, files);

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

export async function seriousViolations(ui) {
  await ui.drawn();
  const { violations } = await ui.page.evaluate(`${AXE}; axe.run({ preload: false })`);
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export async function startOwnKernel(ui) {
  await ui.tab('Code');
  await ui.button('Write your own').click();
  await ui.field('Your kernel').waitFor();
}

/** Puts a line at the top of the editor. */
export async function typeLine(ui, line) {
  await ui.field('Your kernel').click();
  await ui.page.keyboard.press('ControlOrMeta+Home');
  await ui.page.keyboard.insertText(`${line}\n`);
}

export const storedSettings = (home) =>
  JSON.parse(readFileSync(path.join(home, 'settings.json'), 'utf8'));
