import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { expect, it } from 'vitest';
import { PROGRAMS, whyNoPrograms } from '../support/checking-programs';
import { testCli } from '../support/cli';
import { describeUnless } from '../support/needs';
import { sharedLab } from '../support/cpu-lab';

const cli = testCli();
const inCwd = (name) => path.join(cli.cwd, name);
const whySkipped = await whyNoPrograms(sharedLab());
const FIXTURE = path.resolve('tests/fixtures/programs-v1/copies-cells-not-bytes.warpscope');

describeUnless(whySkipped, 'check', () => {
  it("prints what the README says, and its snapshot is the schema's", async () => {
    cpSync(`${PROGRAMS}/copies-cells-not-bytes.cu`, inCwd('lab.cu'));
    const { status, stdout } = await cli.run('check lab.cu --device cpu --out lab.warpscope');
    const words = (text) => text.replace(/\s+/g, ' ');
    expect(status).toBe(1);
    expect(words(readFileSync('README.md', 'utf8'))).toContain(words(stdout));
    const schema = JSON.parse(readFileSync('docs/schemas/program-snapshot.schema.json', 'utf8'));
    const ajv = new Ajv({ strict: false, validateFormats: false });
    expect(
      ajv.validate(schema, JSON.parse(readFileSync(inCwd('lab.warpscope'), 'utf8'))),
      ajv.errorsText(),
    ).toBe(true);
    const [{ id, description }] = await cli.json('history');
    expect([description, (await cli.run('history show', id)).stdout]).toEqual(['lab.cu', stdout]);
  });

  it('gives a program its headers, arguments, input and data, and keeps it from the originals', async () => {
    for (const folder of ['src', 'headers', 'data']) mkdirSync(inCwd(folder));
    writeFileSync(inCwd('headers/name.h'), '#define NAME "data/in%d.txt"');
    writeFileSync(inCwd('data/in1.txt'), '20');
    writeFileSync(
      inCwd('src/sum.cu'),
      `#include <name.h>
      int main(int, char** argv) {
        char name[20];
        int typed, stored;
        sprintf(name, NAME, 1);
        scanf("%d", &typed), fscanf(fopen(name, "r"), "%d", &stored);
        fclose(fopen(name, "w"));
        FILE* result = fopen("result.txt", "w");
        fprintf(result, "%d %s", typed + stored + MORE, argv[1]);
      }`,
    );
    const { child, done } = cli.start(
      'check src/sum.cu -I headers -DMORE=300 --device cpu --save-files kept -- --json',
    );
    child.stdin.end('1');
    expect(await done).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('ok: no mistake'),
    });
    expect(readFileSync(inCwd('kept/result.txt'), 'utf8')).toBe('321 --json');
    expect([readFileSync(inCwd('data/in1.txt'), 'utf8'), existsSync(inCwd('result.txt'))]).toEqual([
      '20',
      false,
    ]);
  });
});

it.each([
  ['check nothing.cu', /no such file/],
  ['check notes.txt', /no \.cu or \.cpp file/],
  ['check notes.txt -D 1x', /-D: "1x"/],
  [`check ${FIXTURE}`, /--trust-program/],
])('refuses %s', async (words, message) => {
  writeFileSync(inCwd('notes.txt'), '');
  expect(await cli.run(words)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

it("exports, compares and verifies a program's stored snapshot, and its text stays text", async () => {
  const snapshot = JSON.parse(readFileSync(FIXTURE, 'utf8'));
  Object.assign(snapshot.runs[0], { status: 'ok' }).program.stdout = '<script>\x1b[2J';
  writeFileSync(inCwd('forged.warpscope'), JSON.stringify(snapshot));

  const { stdout: report } = await cli.run('export forged.warpscope --format html');
  expect(report).toMatch(/reads in\[250\][^]*&#60;script&#62;[^]*out after launch 1/);
  expect((await cli.run('history show forged.warpscope')).stdout).not.toContain('\x1b');
  expect((await cli.run('export forged.warpscope --format csv')).stdout).toContain(
    'lab.cu,6,error',
  );
  expect(await cli.run('compare forged.warpscope', FIXTURE, '--fail-on', 'wrong')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('It was ok, and is wrong'),
  });
  const { files } = await cli.json('verify forged.warpscope', FIXTURE);
  expect(files.map(({ verdict }) => verdict)).toEqual(['altered, duplicate', 'wrong, duplicate']);
});
