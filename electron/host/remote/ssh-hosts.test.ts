import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../../../tests/support/lab';
import { configuredHosts } from './ssh-hosts';

it('lists the named hosts, also of included files, and no pattern', async () => {
  const home = scratch();
  expect(await configuredHosts({}, home)).toEqual([]);
  mkdirSync(path.join(home, '.ssh', 'more'), { recursive: true });
  const write = (name, text) => writeFileSync(path.join(home, '.ssh', name), text);
  write(
    'config',
    'Include more/*.conf absent\nHost lab gpu-? !old\n  User me\n  Include ~/.ssh/last\nhost=*.edu\n',
  );
  write('more/a.conf', '# Host hidden\nHost cluster lab\nInclude config\n');
  write('more/b.old', 'Host stale\n');
  write('last', 'HOST "desk"\r\n');
  expect(await configuredHosts({}, home)).toEqual(['cluster', 'lab', 'desk']);
});
