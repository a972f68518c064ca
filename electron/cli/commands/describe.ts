/** `devices`, `list` and `template`. */
import type { Command } from 'commander';
import { describeRequest } from '#common/model/describe';
import { capabilitiesOf, deviceSections } from '#common/views/tables/device-report';
import { InputError } from '#common/base/errors';
import { builtInProblems, problemOf } from '#common/model/problems/catalogue';
import { paramFlags } from '#common/views/exports/command-line';
import { writeJson } from '#common/files/json';
import { defaultRequest } from '#common/model/request';
import { oneLine } from '#common/base/text';
import { UNWATCHED } from '../../host/lab';
import { output } from '../printing/output';
import { addServerOptions, type ServerFlags } from '../arguments/server-flags';
import { colours, indented, print, table } from '../printing/terminal';
import { withLab, withLabOn } from '../with-lab';
import { listPresets } from './presets';
import { variantsOf } from '#common/model/variants';
import { STARTER_FILE } from '#common/model/problems/definition';
import { problemArgument } from '../arguments/problem-argument';
import { withoutGpu } from '#common/views/tables/without-gpu';

const devices = ({ json, ...server }: { json?: boolean } & ServerFlags) =>
  withLabOn(server)(async (lab, signal) => {
    const facilities = await lab.describe(undefined, { ...UNWATCHED, signal });
    const capabilities = capabilitiesOf(facilities);
    const { gpus, cpu, system, cuda } = facilities;
    if (json) return output(writeJson({ gpus, cpu, system, cuda, capabilities }));
    for (const { heading, facts } of deviceSections(facilities))
      print(`${colours.bold(heading)}\n${indented(table(facts))}\n`);
    const rows = capabilities.map(({ name, available, detail }) => [
      available ? colours.green('✓') : colours.red('✗'),
      name,
      detail,
    ]);
    print(`${colours.bold('What it can do')}\n${indented(table(rows))}`);
    const steps = server.host ? undefined : withoutGpu(facilities)?.steps;
    const lines = steps?.map(({ title, text }) => `${title}. ${text}`).join('\n');
    if (lines) print(`\n${colours.bold('What to do next')}\n${indented(lines)}`);
  });

const list = ({ json }: { json?: boolean }) =>
  withLab(async (lab) => {
    const { variants } = await lab.describe(undefined, UNWATCHED);
    const listed = builtInProblems.map(({ name, title, summary }) => ({
      name,
      title,
      summary,
      defaults: defaultRequest(name).params,
      variants: variantsOf({ experiment: name }, variants).map((each) => ({
        name: each.name,
        kind: each.kind,
        summary: each.summary,
        built: each.built,
      })),
    }));
    const presets = (await listPresets(lab)).map(
      ({ builtIn, preset: { name, title, description, request } }) => ({
        name,
        title,
        description,
        builtIn,
        request,
      }),
    );
    if (json) return output(writeJson({ experiments: listed, presets }));

    for (const { name, summary, defaults, variants: own } of listed) {
      const rows = own.map((variant) => [
        variant.name,
        variant.summary + (variant.built ? '' : colours.dim(' (not in this build)')),
      ]);
      print(
        `${colours.bold(name)}: ${summary}\n${indented(`${colours.dim(paramFlags({ experiment: name }, defaults).join(' '))}\n${table(rows)}`)}\n`,
      );
    }
    print(
      `${colours.bold('Presets')}\n${indented(table(presets.map(({ name, title, request }) => [name, title ?? describeRequest(request)].map(oneLine))))}`,
    );
  });

async function template(given: string): Promise<void> {
  const { name, files } = problemOf(await problemArgument(given));
  const source = files[STARTER_FILE];
  if (!source)
    throw new InputError(`${name} takes no kernel of your own, or has no ${STARTER_FILE}.`);
  output(source);
}

export function addDescribe(program: Command): void {
  program
    .command('template <experiment>')
    .description('print a kernel to start your own from')
    .action(template);
  addServerOptions(program.command('devices'))
    .description('show what this machine has and can do')
    .option('--json', 'Print JSON')
    .action(devices);
  program
    .command('list')
    .description('show the experiments, their variants, and the presets')
    .option('--json', 'Print JSON')
    .action(list);
}
