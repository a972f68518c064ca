/** Five points on the server's CPU, of which a hold stops the third. */
export const SWEEP = 'run pi --samples 1e4 --variant cpu-tuned --sweep seed=1,2,3,4,5 --json';

export const statusesIn = ({ stdout }) => JSON.parse(stdout).runs.map(({ status }) => status);

export const ALL_OK = Array(5).fill('ok');
export const TWO_KEPT = ['ok', 'ok', 'cancelled', 'cancelled', 'cancelled'];
