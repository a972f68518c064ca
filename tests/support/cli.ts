import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI, scratch } from './lab';

/** The real command line, in a folder and with a library of its own. */
export function testCli({
  home = scratch(),
  cwd = scratch(),
  env = {},
  command = [process.execPath, CLI],
  /** For a command that starts others, which a signal must then reach too. */
  ownGroup = false,
} = {}) {
  /** Takes a string of words without spaces in them, and then any further arguments. */
  function start(words, ...more) {
    const [program, ...args] = [...command, ...words.split(' ').filter(Boolean), ...more];
    const child = spawn(program, args, {
      cwd,
      detached: ownGroup,
      env: { ...process.env, WARPSCOPE_HOME: home, ...env },
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    const done = once(child, 'close').then(([status]) => ({ status, ...output }));
    return { child, output, done };
  }
  const run = (...args) => start(...args).done;
  return {
    home,
    cwd,
    start,
    run,
    json: async (...args) => JSON.parse((await run(...args, '--json')).stdout),

    /** Starts `serve`, or any command that falls back to it. */
    async serve(words = 'serve') {
      const server = start(words);
      const died = server.done.then(({ stderr }) => Promise.reject(new Error(stderr)));
      died.catch(() => undefined);
      while (!/http:..127.*\n/.test(server.output.stdout))
        await Promise.race([once(server.child.stdout, 'data'), died]);
      const stop = () => (
        process.kill(ownGroup ? -server.child.pid : server.child.pid, 'SIGINT'),
        server.done
      );
      return { ...server, url: new URL(/http:..127\S+/.exec(server.output.stdout)[0]), stop };
    },
  };
}
