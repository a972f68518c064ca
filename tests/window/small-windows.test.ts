import { expect, it } from 'vitest';
import { builtInProblems } from '#common/model/problems/catalogue';
import { describeBrowser, openBrowser } from '../support/browser';
import { startOwnKernel } from '../support/window-test';

/** Runs in the page: the controls that are squeezed, cut off, or under another once scrolled to. */
function unusableControls() {
  const within = document.querySelector('dialog[open]') ?? document.querySelector('main');
  return [...within.querySelectorAll('button, select, input, textarea')]
    .filter((control) => control.checkVisibility() && !control.disabled)
    .filter((control) => {
      control.scrollIntoView({ block: 'center' });
      const { left, right, top, bottom, width } = control.getBoundingClientRect();
      const isOnTop = (x) => control.contains(document.elementFromPoint(x, (top + bottom) / 2));
      let scrolledByForce = false;
      for (let box = control.parentElement; box; box = box.parentElement) {
        const { overflowX, overflowY } = getComputedStyle(box);
        scrolledByForce ||= overflowX === 'hidden' && box.scrollLeft > 0;
        scrolledByForce ||= overflowY === 'hidden' && box.scrollTop > 0;
      }
      const narrowest = control.matches('select, input:not([type]), .entry') ? 60 : 12;
      return scrolledByForce || width < narrowest || !isOnTop(left + 3) || !isOnTop(right - 3);
    })
    .map((control) => control.ariaLabel || control.innerText || control.outerHTML);
}

describeBrowser('a small window', () => {
  it('keeps every control within reach at 960×600, and at 640 wide', async () => {
    const { ui } = await openBrowser();
    const faults = [];
    async function look(where) {
      for (const width of [960, 640]) {
        await ui.page.setViewportSize({ width, height: 600 });
        await ui.drawn();
        const found = await ui.page.evaluate(unusableControls);
        faults.push(...found.map((control) => `${where} at ${width}: ${control}`));
      }
    }

    await ui.preset('Surplus threads counted');
    await look('a lesson');
    for (const { title } of builtInProblems.filter(({ name }) => name !== 'matmul')) {
      await ui.go(title);
      await ui.settled();
      for (const tab of await ui.page.getByRole('tab').allInnerTexts()) {
        await ui.tab(tab);
        await look(`${title}, ${tab}`);
      }
    }
    await ui.button('Export').click();
    await ui.field('Title').waitFor();
    await look('Export');
    await ui.button('Close').click();
    await startOwnKernel(ui);
    await look('the editor');
    for (const page of ['History', 'Presets', 'Device']) {
      await ui.go(page);
      await ui.page.locator('.page').locator('.entry, .card').first().waitFor();
      await look(page);
    }
    expect(faults).toEqual([]);
  });
});
