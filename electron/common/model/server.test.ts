import { expect, it } from 'vitest';
import { checkServer, isDestination, srunFlagsIn } from './server';

it.each([
  'lab',
  'me@gpu-1.example.edu',
  'ssh://me@lab:2222',
  'me@uni.edu@lab',
  '::1',
  'ssh://[::1]:22',
])('takes %s for a server', (host) => expect(isDestination(host)).toBe(true));

it.each([
  '',
  '-v',
  'me@-v',
  '-me@lab',
  'ssh://-v',
  'a b',
  'a;b',
  '`a`',
  '$A',
  'a\nb',
  'lab\n',
  '%h',
  'a*',
])('refuses the server %j', (host) =>
  expect(() => checkServer({ host })).toThrow(/is no name of a server/),
);

it('splits flags as a shell does, and expands nothing', () => {
  expect(srunFlagsIn(` --gres=gpu:1 -p teaching -J 'my lab' --comment="$(id)" `)).toEqual([
    ...['--gres=gpu:1', '-p', 'teaching', '-J', 'my lab', '--comment=$(id)'],
  ]);
  expect(srunFlagsIn('')).toEqual([]);
});

it.each([
  ['srun -p a', /"srun" is no flag/],
  ['-p a bash', /"bash" is no flag/],
  ['--gres=gpu:1 ; id', /";" is no flag/],
  ['-- bash', /"--" is no flag/],
  ['--pty', /Leave out "--pty"/],
  ['-o log', /Leave out "-o"/],
  ["-J 'open", /not closed/],
])('refuses the flags %s', (flags, message) => expect(() => srunFlagsIn(flags)).toThrow(message));

it.each([0, 1.5, 65, NaN])('refuses %s jobs', (jobs) =>
  expect(() => checkServer({ host: 'lab', jobs })).toThrow(/from 1 to 64/),
);
