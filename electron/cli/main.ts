#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '#common/base/errors';
import { APP } from '#common/protocol/session';
import { addCheck } from './commands/check';
import { addCompare } from './commands/compare';
import { addDescribe } from './commands/describe';
import { addExplain } from './commands/explain';
import { addExport } from './commands/export';
import { addGrade } from './commands/grade';
import { addHistory } from './commands/history';
import { openApp } from './commands/open';
import { addPresets } from './commands/presets';
import { addProblem } from './commands/problem';
import { addRun } from './commands/run';
import { addServe } from './commands/serve';
import { addVerify } from './commands/verify';
import { BAD_INPUT } from './exit-status';
import { buildMissingAddon } from './missing-addon';
import { output, watchOutput } from './printing/output';
import { tell } from './printing/terminal';

const program = new Command('warpscope')
  .description('A lab for CUDA. Without a command, it opens the desktop app.')
  .version(APP.version)
  .argument('[file...]', 'snapshots, presets or packed problems to open')
  .helpCommand(true)
  .exitOverride()
  .configureOutput({ writeOut: output, outputError: (text) => tell(text.trimEnd()) })
  .hook('preAction', buildMissingAddon)
  .action(openApp);
for (const add of [
  addCheck,
  addRun,
  addGrade,
  addProblem,
  addExplain,
  addDescribe,
  addExport,
  addCompare,
  addVerify,
  addPresets,
  addHistory,
  addServe,
])
  add(program);

watchOutput();

// Left to itself, commander would take the installed app's arguments for Electron's.
program.parseAsync(process.argv).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
    return;
  }
  tell(messageOf(error));
  process.exitCode = error instanceof InputError ? BAD_INPUT : 1;
});
