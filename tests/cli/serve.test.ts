/** Every request here goes to the server that the test itself has started. */
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { get } from 'node:http';
import { afterAll, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { makePreset } from '#common/files/preset';
import { labCalls } from '#common/protocol/lab';
import { connect } from '#common/protocol/rpc';
import { defaultRequest } from '#common/model/request';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { testCli } from '../support/cli';

const cli = testCli();
const { url, stop } = await cli.serve();
afterAll(stop);

async function answerTo(path, headers = {}) {
  const [response] = await once(
    get({ host: url.hostname, port: url.port, path, headers }),
    'response',
  );
  return response.resume();
}

async function socket(path = url.pathname, headers = { origin: url.origin }) {
  const opened = new WebSocket(`ws://${url.host}${path}socket`, { headers });
  await once(opened, 'open');
  return opened;
}

const labOver = (opened) =>
  connect(labCalls, {
    send: (message) => opened.send(JSON.stringify(message)),
    listen: (onMessage) => opened.on('message', (data) => onMessage(JSON.parse(data))),
  });

async function stillRuns() {
  const { snapshot } = await labOver(await socket()).run({
    request: { ...defaultRequest('fill'), variants: ['flat'] },
    options: DEFAULT_OPTIONS,
    keep: false,
  });
  expect(snapshot.runs[0].status).toBe('ok');
}

it('serves the page on loopback, under a strict policy', async () => {
  const { statusCode, headers } = await answerTo(url.pathname);
  expect([url.hostname, statusCode, headers['content-security-policy']]).toEqual([
    '127.0.0.1',
    200,
    expect.stringMatching(/^default-src 'none'/),
  ]);
  expect(url.pathname.length).toBeGreaterThan(32);
});

it('turns away a wrong token, a foreign Host and a foreign Origin', async () => {
  const wrongToken = url.pathname.replace(/[^/]/g, 'a');
  for (const [path, headers] of [
    ['/', { origin: url.origin }],
    [wrongToken, { origin: url.origin }],
    [url.pathname, { host: 'foreign.test', origin: 'http://foreign.test' }],
    [url.pathname, { origin: 'http://foreign.test' }],
    [url.pathname, { origin: 'http://127.0.0.1:1' }],
  ]) {
    expect((await answerTo(path, headers)).statusCode).toBe(403);
    await expect(socket(path, headers)).rejects.toThrow(/403/);
  }
  await expect(socket(url.pathname, {})).rejects.toThrow(/403/);
  await stillRuns();
});

it.each(['../cli.cjs', '..%2fcli.cjs', '%2e%2e/cli.cjs', '..\\cli.cjs', '%00', '%'])(
  'has no file at %s',
  async (path) => {
    expect((await answerTo(url.pathname + path)).statusCode).toBe(404);
  },
);

it.each([
  ['malformed', '{"id":', 1007],
  ['oversized', Buffer.alloc(2 ** 26 + 1), 1009],
])('drops a client whose message is %s', async (_, message, code) => {
  const opened = (await socket()).on('error', () => undefined);
  opened.send(message);
  expect((await once(opened, 'close'))[0]).toBe(code);
  await stillRuns();
});

it('lets a client name no file outside the library', async () => {
  const lab = labOver(await socket());
  const preset = makePreset('mine', '', defaultRequest('pi'));
  for (const id of ['../x', '..', `${cli.cwd}/x`, '..\\x', 'C:x']) {
    for (const attempt of [
      lab.savePreset({ id, preset }),
      lab.deletePreset(id),
      lab.openHistory(id),
      lab.deleteHistory(id),
    ].map((call) => call.catch((error) => error)))
      expect((await attempt).message).toMatch(/must match pattern/);
  }
  expect(await lab.recordings('../presets/textbook-pi')).toEqual([]);
  expect([readdirSync(cli.cwd), readdirSync(cli.home)]).toEqual([[], []]);
});

it('says when its port is taken', async () => {
  expect(await cli.run(`serve --port ${url.port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/it is in use/),
  });
});

it.runIf(process.platform === 'linux')(
  'stands in for the window where there is no display',
  async () => {
    const server = await testCli({ env: { DISPLAY: '', WAYLAND_DISPLAY: '' } }).serve('');
    expect((await server.stop()).stderr).toMatch(/^There is no display, so Warpscope is serving/);
  },
);
