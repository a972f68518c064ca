/** Brings the questions of `ssh` to a window. An answer passes through memory and a socket, and is never stored. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { withoutControls } from '#common/base/text';
import type { LoginQuestion } from '#common/model/server';

/** The signal says that `ssh` wants no answer any more. */
export type Asker = (question: Omit<LoginQuestion, 'id'>, signal: AbortSignal) => Promise<string>;

const askedSchema = z.object({ text: z.string(), hint: z.string().optional() });

const HELPER =
  process.platform === 'win32'
    ? { name: 'askpass.cmd', text: '@"%WARPSCOPE_NODE%" "%WARPSCOPE_ASKPASS_SCRIPT%" %*\r\n' }
    : {
        name: 'askpass',
        text: '#!/bin/sh\nexec "$WARPSCOPE_NODE" "$WARPSCOPE_ASKPASS_SCRIPT" "$@"\n',
      };

function kindOf({ text, hint }: z.infer<typeof askedSchema>): LoginQuestion['kind'] {
  if (hint === 'none') return 'notice';
  return hint === 'confirm' || text.includes('(yes/no') ? 'yes-no' : 'secret';
}

/** `env` is for `ssh`. The socket lies in a folder that only this user may enter. */
export async function listenForQuestions(
  script: string,
  ask: Asker,
): Promise<{ env: NodeJS.ProcessEnv; close: () => Promise<void> }> {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'warpscope-'));
  const helper = path.join(folder, HELPER.name);
  await writeFile(helper, HELPER.text, { mode: 0o700 });
  const address =
    process.platform === 'win32'
      ? `\\\\.\\pipe\\warpscope-${randomUUID()}`
      : path.join(folder, 'socket');

  const sockets = new Set<Socket>();
  let lastText: string | undefined;
  async function answer(socket: Socket): Promise<void> {
    const gone = new AbortController();
    socket.on('error', () => undefined).on('close', () => gone.abort());
    const [line] = (await once(createInterface(socket), 'line', gone)) as [string];
    const asked = askedSchema.parse(JSON.parse(line));
    const text = withoutControls(asked.text).trim();
    const isRepeated = text === lastText;
    lastText = text;
    socket.end(`${await ask({ text, kind: kindOf(asked), isRepeated }, gone.signal)}\n`);
  }
  const server = createServer((socket) => {
    sockets.add(socket);
    answer(socket).catch(() => socket.destroy());
  });
  await once(server.listen(address), 'listening');

  return {
    env: {
      SSH_ASKPASS: helper,
      SSH_ASKPASS_REQUIRE: 'force',
      // Before version 8.4, ssh wants this set, to anything.
      DISPLAY: process.env.DISPLAY || 'none',
      ELECTRON_RUN_AS_NODE: '1',
      WARPSCOPE_NODE: process.execPath,
      WARPSCOPE_ASKPASS_SCRIPT: script,
      WARPSCOPE_ASKPASS: address,
    },
    close() {
      server.close();
      sockets.forEach((socket) => socket.destroy());
      return rm(folder, { recursive: true, force: true });
    },
  };
}
