import { expect, it } from 'vitest';
import { WITHOUT_CLANG } from '../support/kernels';
import { describeWindow, seriousViolations, shows, testWindow } from '../support/window-test';

describeWindow('a textbook kernel', () => {
  it('has its advice, its costs and its warps without clang, and can be copied', async () => {
    const ui = await testWindow({ env: WITHOUT_CLANG });
    const { page } = ui;
    await ui.resize(1280, 720);
    await ui.go('Monte Carlo pi');
    await ui.field('Samples').fill('20000');
    await ui.field('Samples').press('Enter');
    await shows(ui, '.details', /grid 20×1/);

    await ui.tab('Code');
    await page.getByRole('combobox', { name: 'Variant', exact: true }).selectOption('naive');
    await shows(ui, '.cm-note', /On line 14, .* atomic operations/);
    await ui.button('Show the warp').click();
    await page.getByRole('img', { name: /^Line 14: atomic on hits/ }).waitFor();
    await shows(ui, '.code-pane .cm-content', /dart\(seed, i\)/);
    await page.getByRole('combobox', { name: 'Variant', exact: true }).selectOption('xorwow');
    expect(await seriousViolations(ui)).toEqual([]);

    await page.getByRole('img', { name: /^Line 19/ }).click();

    await ui.button('Edit a copy').click();
    await expect.poll(() => ui.field('Your kernel').innerText()).toMatch(/curand_init/);
  });
});
