/** In a process of its own, since the tests' process never runs out of things to wait for. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { output } from '../support/commands';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';

// Its child holds the channel open for a moment, so the exit is sure to be heard of first.
const ENGINE = `process.on('message', () => {
  require('node:child_process').spawn('sleep', ['0.3'], { stdio: [0, 0, 0, 3] });
  process.exit(3);
});`;

// A message this long is written in the background, as every message is on Windows.
const HOST = `const { forkEngine } = require('./electron/host/supervising/child-engine.ts');
const engine = forkEngine(process.argv[1]);
engine.listen(() => undefined, console.log);
engine.send('x'.repeat(2 ** 22));`;

describeUnless(process.platform === 'win32' && 'It needs sleep.', 'an engine that exits', () => {
  it('is reported, though its channel closes later', async () => {
    const script = path.join(scratch(), 'engine.cjs');
    writeFileSync(script, ENGINE);
    const said = await output(process.execPath, ['--import=tsx', '-e', HOST, script]);
    expect(said.trim()).toBe('exit code 3');
  });
});
