import { once } from 'node:events';
import type { Command } from 'commander';
import { InputError, quoted } from '#common/base/errors';
import { UNWATCHED } from '../../host/lab';
import { inApp } from '../../host/paths';
import { addServerOptions, type ServerFlags } from '../arguments/server-flags';
import { print, tell } from '../printing/terminal';
import { withLabOn } from '../with-lab';

export const serveInterface = ({
  port = '0',
  ...flags
}: { port?: string } & ServerFlags = {}): Promise<void> =>
  withLabOn(flags)(async (lab, signal) => {
    if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535)
      throw new InputError(`--port: ${quoted(port)} is not a number from 0 to 65535.`);
    // Whatever ssh has to ask, it asks in this terminal, and before any page waits for it.
    if (flags.host) await lab.describe(undefined, { ...UNWATCHED, signal });
    const { startServer } = await import('../serve/server');
    const server = await startServer(lab, inApp('renderer'), Number(port));
    tell('Open this address in a browser. Anyone who has it can use Warpscope as you.');
    print(server.url);
    tell(
      `From another machine, first run: ssh -L ${server.port}:127.0.0.1:${server.port} <this server>\nCtrl-C stops it.`,
    );
    if (!signal.aborted) await once(signal, 'abort');
    server.close();
  });

export function addServe(program: Command): void {
  addServerOptions(program.command('serve'))
    .description('serve the same interface to a browser, on loopback only')
    .option('--port <n>', 'By default, any free one')
    .action(serveInterface);
}
