import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, it, vi } from 'vitest';
import { writeWhole } from '../../electron/host/disk/files';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';

/** The codes with which the next renames fail. The library takes `rename` as it loads. */
const refusals = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs');
  const { rename } = fs;
  const codes = [];
  fs.rename = (from, to, done) =>
    codes.length > 0
      ? done(Object.assign(new Error('refused'), { code: codes.shift() }))
      : rename(from, to, done);
  return codes;
});

function oldFile() {
  const file = path.join(scratch(), 'file');
  writeFileSync(file, 'old');
  return file;
}

it('tries a rename again while another program has the file open, as on Windows', async () => {
  const file = oldFile();
  refusals.push('EPERM', 'EBUSY');
  await writeWhole(file, 'new');
  expect([readFileSync(file, 'utf8'), refusals]).toEqual(['new', []]);
});

it('leaves the old file and no other when it cannot be replaced', async () => {
  const file = oldFile();
  refusals.push('EROFS');
  await expect(writeWhole(file, 'new')).rejects.toThrow(/the disk is read-only/);
  expect([readFileSync(file, 'utf8'), readdirSync(path.dirname(file))]).toEqual(['old', ['file']]);
});

it('writes a file with the longest name there can be', async () => {
  const file = path.join(scratch(), 'n'.repeat(255));
  await writeWhole(file, 'new');
  expect(readFileSync(file, 'utf8')).toBe('new');
});

describeUnless(process.platform === 'win32' && 'Windows has no modes.', 'a link', () => {
  it('still leads to the file, which keeps its mode', async () => {
    const [file, link] = [oldFile(), path.join(scratch(), 'link')];
    chmodSync(file, 0o660);
    symlinkSync(file, link);
    await writeWhole(link, 'new');
    expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['new', 0o660]);
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
  });
});
