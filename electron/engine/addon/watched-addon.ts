import type { Addon } from './addon';

/** The same addon, and whether its worker thread has a job under way or waiting. */
export function watchedAddon(real: Addon): { addon: Addon; isWorking: () => boolean } {
  let jobs = 0;
  const counted =
    (method: (...args: unknown[]) => unknown) =>
    (...args: unknown[]): unknown => {
      const answer = method(...args);
      if (!(answer instanceof Promise)) return answer;
      const done = () => jobs--;
      jobs++;
      answer.then(done, done);
      return answer;
    };
  const methods = Object.entries(real as object) as [string, Parameters<typeof counted>[0]][];
  const wrapped = Object.fromEntries(methods.map(([name, method]) => [name, counted(method)]));
  return { addon: { ...real, ...wrapped }, isWorking: () => jobs > 0 };
}
