import { expect, it } from 'vitest';
import { describeQueue, whyNotStarted, whyUnsuited } from './server-faults';

it('takes a server with version 2.28 of the C library or a later one, and no other', () => {
  for (const version of ['2.28', '2.39', '2.100', '3.0'])
    expect(whyUnsuited(`Linux x86_64 glibc ${version}`)).toBeUndefined();
  for (const system of [
    'Linux x86_64 glibc 2.17',
    'Linux x86_64 glibc 2.5',
    'Linux x86_64 ',
    'Linux aarch64 glibc 2.36',
  ])
    expect(whyUnsuited(system)).toContain(`the server is "${system.trim()}"`);
});

it("quotes what it does not know, without a terminal's control codes", () => {
  expect(whyNotStarted('a\nb\nc\nThis account is closed.\x1b[2J\n')).toMatch(
    /It said: b c This account is closed\.\uFFFD\[2J$/,
  );
  expect(describeQueue('Licenses')).toBe("Waiting in Slurm's queue (Licenses)");
  expect(describeQueue('')).toBe("Waiting in Slurm's queue");
});
