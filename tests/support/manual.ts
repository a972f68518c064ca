/** Runs what the manual shows, as a reader would type it. */
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { join, split } from 'shlex';
import { addressOfFinding } from '#common/model/finding-codes';
import { sectionsOf, sidesOf, splitAddress } from '#common/views/manual/pages';
import { optionsFrom, requestFrom } from '../../electron/cli/arguments/request-flags';
import { checked, programOf } from './checking-programs';
import { testCli } from './cli';
import { CLI, codes, scratch } from './lab';

export const manualPages = () =>
  readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => name.replaceAll(path.sep, '/'));

export const pageText = (file) => readFileSync(path.join('docs', file), 'utf8');

/** A block of commands that needs more than a laptop says so in its first line: `# With a GPU`. */
export const blocksOf = (markdown) =>
  [...markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, text]) => ({
    language,
    text,
    needs: /^ *# With (.*)/.exec(text)?.[1],
  }));

/** A terminal in a folder of its own, in which `warpscope` is the command. */
export function testShell(env = {}) {
  const bin = scratch();
  const script = `#!/bin/sh\nexec ${join([process.execPath, CLI])} "$@"\n`;
  writeFileSync(path.join(bin, 'warpscope'), script, { mode: 0o755 });
  const PATH = bin + path.delimiter + process.env.PATH;
  const shell = testCli({ command: ['sh', '-ec'], env: { PATH, ...env } });
  return {
    write(name, text) {
      const file = path.join(shell.cwd, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, text);
    },
    async type(command) {
      const { status, stdout, stderr } = await shell.run('', command);
      return { status, stdout, story: `${command}\n${stdout}${stderr}` };
    },
  };
}

export function pageOfFinding(code) {
  const { file } = splitAddress(addressOfFinding(code));
  return sectionsOf(pageText(file)).find(({ anchor }) => anchor === code)?.text ?? '';
}

export const exampleOfFinding = (code) =>
  blocksOf(pageOfFinding(code)).find(({ language }) => language === 'diff');

/** A source's first line is a comment with its command. One engine does them all, which is much quicker. */
async function runSource(lab, source) {
  const [, command, ...words] = split(/^\/\/ (.*)/.exec(source)[1]);
  const flags = {};
  for (const [index, word] of words.entries())
    if (word.startsWith('--')) flags[word.slice(2)] = words[index + 1];
  const options = optionsFrom(flags);
  if (command === 'check') {
    const budgetSeconds = Number(flags.budget ?? 120);
    return checked(lab, programOf(source), { budgetSeconds });
  }
  const lists = { variant: [flags.variant], set: flags.set && [flags.set] };
  const request = requestFrom({ experiment: words[0] }, { ...flags, ...lists }, undefined, source);
  return (await lab.snapshot(request, { ...options, device: 'cpu', trustKernel: true })).runs[0];
}

async function runExample(lab, example) {
  if (example.startsWith('//')) {
    const run = await runSource(lab, example);
    return { isOk: run.status === 'ok', found: codes(run), story: JSON.stringify(run.findings) };
  }
  const shell = testShell(lab.device === 'cpu' ? { CUDA_VISIBLE_DEVICES: '' } : {});
  const { status, stdout, story } = await shell.type(example);
  const found = [...stdout.matchAll(/ \[([a-z-]+)\]$/gm)].map(([, code]) => code);
  return { isOk: status === 0, found, story };
}

/** The mistake gives the finding, and its fix is `ok` without it. */
export async function checkExampleOf(lab, code) {
  const { mistake, fix } = sidesOf(exampleOfFinding(code).text);
  const before = await runExample(lab, mistake);
  assert.ok(before.found.includes(code), before.story);
  const after = await runExample(lab, fix);
  assert.ok(after.isOk && !after.found.includes(code), after.story);
}

/** The commands that make and install Warpscope are the release tests' to run. */
const isOfWarpscope = ({ language, text }) =>
  language === 'sh' && /^(\w+=\w+ |ncu .*|npx )*warpscope (?!serve)/m.test(text);

export const commandBlocksOf = (markdown) => blocksOf(markdown).filter(isOfWarpscope);

/** Saves a page's files, and types those of its commands that have the given `needs`, or none. */
export async function followPage(markdown, shell, needs = undefined) {
  let printed;
  for (const block of blocksOf(markdown)) {
    const [, file] = /^\/\/ (\S+\.cu)\n/.exec(block.text) ?? [];
    if (file) shell.write(file, block.text);
    if (block.language === 'text' && printed !== undefined)
      assert.ok(words(printed).includes(words(block.text)), printed);
    printed = undefined;
    if (!isOfWarpscope(block) || block.needs !== needs) continue;
    for (const line of block.text.split('\n').filter((each) => /^[^#]/.test(each))) {
      const { status, story } = await shell.type(line.replace(/^npx /, ''));
      assert.equal(status, Number(/# exits with (\d)/.exec(line)?.[1] ?? 0), story);
      printed = story;
    }
  }
}

const words = (text) => text.trim().replace(/\s+/g, ' ');

/** Does what the pages leave to a machine with `needs`, such as "a GPU". */
export function followPagesWith(it, needs, shellOf) {
  const pages = manualPages().filter((file) =>
    commandBlocksOf(pageText(file)).some((block) => block.needs === needs),
  );
  for (const file of pages)
    it(`the commands of ${file} work with ${needs}`, () =>
      followPage(pageText(file), shellOf(), needs));
}
