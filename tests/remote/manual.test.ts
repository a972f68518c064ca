import { afterAll, beforeAll, it } from 'vitest';
import { followPagesWith, testShell } from '../support/manual';
import { describeUnless } from '../support/needs';
import { whyNoCompilers } from '../support/server/needs';
import { startServer, whyNoServer } from '../support/server/server';

describeUnless(whyNoServer() ?? (await whyNoCompilers()), 'the manual', () => {
  let server;
  beforeAll(async () => (server = await startServer()));
  afterAll(() => server?.stop());

  followPagesWith(it, 'a server', () => testShell(server.laptop()));
});
