import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { InputError } from '#common/base/errors';
import { addressOfFinding, FINDING_PAGES } from '#common/model/finding-codes';
import { GLOSSARY } from '#common/views/manual/glossary';
import { plainText, sectionsOf, splitAddress } from '#common/views/manual/pages';
import { termCalled } from '#common/views/manual/terms';
import { inApp } from '../../host/paths';
import { colours, indented, print } from '../printing/terminal';

async function printFinding(address: string): Promise<void> {
  const { file, anchor } = splitAddress(address);
  const sections = sectionsOf(await readFile(inApp('assets', file), 'utf8'));
  const text = plainText(sections.find((each) => each.anchor === anchor)?.text ?? '')
    .replace(/^ {2}- .*/gm, (line) => colours.red(line))
    .replace(/^ {2}\+ .*/gm, (line) => colours.green(line));
  print(`${colours.bold(anchor)}\n\n${text}`);
}

function printAll(): void {
  const codes = Object.values(FINDING_PAGES).flat().sort();
  const terms = Object.values(GLOSSARY).map(({ title }) => title);
  print(`${colours.bold('Findings')}\n${indented(codes.join(', '))}\n`);
  print(`${colours.bold('Terms')}\n${indented(terms.join('; '))}`);
}

async function explain(words: string[]): Promise<void> {
  if (words.length === 0) return printAll();
  // A finding is printed with its code in brackets, which may have been copied along.
  const asked = words.join(' ').replace(/^\[(.*)\]$/, '$1');
  const address = addressOfFinding(asked.toLowerCase().replaceAll(' ', '-'));
  if (address) return printFinding(address);
  const term = termCalled(asked);
  if (!term)
    throw new InputError(`"${asked}" is no finding or term. "warpscope explain" lists them.`);
  print(`${colours.bold(GLOSSARY[term].title)}\n\n${GLOSSARY[term].meaning}`);
}

export function addExplain(program: Command): void {
  program
    .command('explain [words...]')
    .description('explain a finding, with an example and its fix, or a term such as "warp"')
    .action(explain);
}
