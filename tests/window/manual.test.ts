import { expect, it } from 'vitest';
import {
  describeWindow,
  seriousViolations,
  shows,
  startOwnKernel,
  testWindow,
} from '../support/window-test';

const focused = ({ page }) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

describeWindow('help in the window', () => {
  it('a term explains itself, and a finding leads to its page and on to a program', async () => {
    const ui = await testWindow();
    const { page } = ui;
    await ui.field('Block').fill('4x4');
    await ui.field('Grid').fill('2x2');
    await shows(ui, '.banner', /never written/);
    await page.getByRole('columnheader').getByText('Verdict').focus();
    await shows(ui, '[role=tooltip]', /its output was checked/);
    await page.keyboard.press('Escape');
    expect(await page.getByRole('tooltip').count()).toBe(0);

    await ui.button('Explain', page.locator('.banner')).press('Enter');
    await shows(ui, '.manual-page', /^grid-too-small\s.*Fix: round up/s);
    expect(await seriousViolations(ui)).toEqual([]);
    await page.keyboard.press('Escape');
    await expect.poll(() => focused(ui)).toBe('Explain');

    await page.keyboard.press('F1');
    await page.getByRole('searchbox').fill('host-pointer');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Mistakes in a program' }).click();
    await shows(ui, '.manual-page', /^Mistakes in a program/);
    await ui.button('Back').click();
    await ui.button('Try it').click();
    await ui.button('Run', page.locator('.program-controls')).click();
    await ui.button('Explain', page.locator('.cm-note')).first().click();
    await shows(ui, '.manual-page', /^host-pointer/);
  });

  it('the keyboard reaches the tenth problem, and leaves the editor', async () => {
    const ui = await testWindow();
    await ui.page.keyboard.press('ControlOrMeta+Shift+Digit1');
    await shows(ui, '.sidebar [aria-current]', /Scan/);
    await startOwnKernel(ui);
    await ui.field('Your kernel').press('Escape');
    expect(await focused(ui)).toMatch(/You have left the editor/);
    await ui.page.keyboard.press('Enter');
    await expect.poll(() => ui.page.locator('.cm-focused').count()).toBe(1);
    await ui.page.keyboard.press('Escape');
    await ui.page.keyboard.press('Tab');
    expect(await ui.page.locator('.listing-code:focus-within').count()).toBe(0);
  });

  it('the Device page tells someone without a GPU or clang what to do first', async () => {
    const ui = await testWindow({ env: { WARPSCOPE_CLANG: 'no-such-clang' } });
    await ui.go('Device');
    await shows(ui, '.no-gpu', /textbook kernels.*What to do next\s+Install clang/s);
    expect(await ui.page.locator('.no-gpu').innerText()).not.toMatch(/Your own kernels and/);
    await ui.button('Read how').first().click();
    await expect
      .poll(() => ui.page.locator('#manual-clang').evaluate((at) => at.getBoundingClientRect().top))
      .toBeLessThan(200);
    await ui.button('Back').click();
    await ui.page.locator('.manual-page img').evaluate((picture) => picture.decode());
  });
});
