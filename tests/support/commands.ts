import { execFile } from 'node:child_process';

/** What a program prints. If it fails, the end of that is in the error. */
export const output = (program, args, { env, ...options } = {}) =>
  new Promise((resolve, reject) =>
    execFile(
      program,
      args,
      { env: { ...process.env, ...env }, maxBuffer: 2 ** 28, ...options },
      (error, stdout, stderr) =>
        error
          ? reject(
              new Error(
                `${program} ${args.join(' ')}\n${(stdout + stderr).slice(-6000) || error.message}`,
              ),
            )
          : resolve(stdout),
    ),
  );
