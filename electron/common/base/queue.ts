import pLimit from 'p-limit';

/** Makes a function that runs jobs one at a time, in the order given. */
export const serialQueue = (): (<Result>(job: () => Promise<Result>) => Promise<Result>) =>
  pLimit(1);
