/** What the desktop app adds to the lab: its menus, and files that the user picks. */
import { z } from 'zod';
import { originSchema, type Origin } from '../files/origin';
import type { ProblemData } from '../model/problems/definition';
import { serverSchema, type Server } from '../model/server';
import type { CommandId } from './commands';
import { labCalls } from './lab';
import { call } from './rpc';
import type { DataFile, Program } from '../model/program';

export interface ProgramOnHand {
  program: Program;
  data: DataFile[];
}

/** What has been read from the disk. A file is a snapshot or a preset, for the page to read. */
export type Opened =
  | { type: 'file'; name: string; base64: string }
  | { type: 'problem'; problem: ProblemData; origin?: Origin }
  | ({ type: 'program'; name: string; origin?: Origin } & ProgramOnHand);

export type ShellEvent =
  Opened | { type: 'command'; command: CommandId } | { type: 'failure'; message: string };

const fileName = z.string().max(255);

export const desktopCalls = {
  ...labCalls,
  /** Reports menu choices, and files opened from outside, until it is cancelled. */
  watchShell: call<void, ShellEvent>()(z.void()),
  /** Asks what to open. It arrives through `watchShell`. */
  chooseFiles: call()(z.enum(['files', 'folder'])),
  /** Reads again what the user once opened. */
  reopen: call<Opened>()(originSchema.shape.id),
  /** Its arguments may name data files. */
  readProgram: call<ProgramOnHand>()(
    z.object({ id: originSchema.shape.id, args: z.array(z.string()) }),
  ),
  /** Reports its source, or why there is none, now and whenever that changes, until it is cancelled. */
  followProgram: call<void, { program?: Program; failure?: string }>()(originSchema.shape.id),
  /** Both ask where to save, and answer false if the user backs out. */
  saveFile: call<boolean>()(z.object({ name: fileName, base64: z.string() })),
  savePdf: call<boolean>()(z.object({ name: fileName, html: z.string() })),
  /** Asks for a file, and reports its text now and whenever it changes, until it is cancelled. */
  followFile: call<void, { name: string; source: string }>()(z.void()),
  /** Asks where the CUDA toolkit is, and starts the engine again with it. */
  chooseToolkit: call()(z.void()),
  /** The names in the user's ssh configuration, and what was last connected to. */
  knownServers: call<{ hosts: string[]; last?: Server }>()(z.void()),
  /** Answers once the server's engine is ready. A cancel gives up the login, or the place in the queue. */
  connectServer: call()(serverSchema),
  disconnectServer: call()(z.void()),
  /** For the question in the server's state. To give no answer is to give up the login. */
  answerLogin: call()(z.object({ id: z.int(), answer: z.string().max(1000).optional() })),
  /** What closing the window would lose, so that the user is asked first. Empty if nothing. */
  setCloseWarning: call()(z.string().max(1000)),
  setTheme: call()(z.enum(['system', 'light', 'dark'])),
};
