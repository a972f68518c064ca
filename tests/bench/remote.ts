/** What a server adds to a run: a real sshd and Slurm on loopback, behind a link that delays every byte. */
import { duration } from '#common/base/format';
import { median } from '#common/measuring/statistics';
import { testLab } from '../support/lab';
import { startLink } from '../support/server/link';
import { startServer, whyNoServer } from '../support/server/server';
import { atMost } from './report';

const DELAY_MS = 50;
const ROUND_TRIP_MS = 2 * DELAY_MS;
const PAIRS = 21;

/** Its heatmap travels too. It is not timed, since the number of samples would differ from run to run. */
const REQUEST = { experiment: 'add', params: { size: 256 }, variants: ['cpu-tuned'] };

async function msFor(lab) {
  const start = performance.now();
  const { runs } = await lab.snapshot(REQUEST, { untimed: true, pictured: true });
  if (runs[0].status !== 'ok') throw new Error(`The run is ${runs[0].status}.`);
  return performance.now() - start;
}

export async function* remote() {
  const whySkipped = whyNoServer();
  if (whySkipped)
    return yield { what: 'a remote run', measured: `not measured. ${whySkipped}`, target: '' };
  const server = await startServer();
  const link = await startLink(server.port, DELAY_MS);
  const [here, there] = [testLab('cpu'), testLab('cpu', server.laptop(link))];
  try {
    for (const srun of [undefined, '']) {
      there.servers.use({ host: 'learner', srun });
      const added = [];
      // The first pair logs in, and starts both engines.
      for (let pair = 0; pair <= PAIRS; pair++)
        added.push((await msFor(there)) - (await msFor(here)));
      yield atMost(
        `what a warm run ${srun === undefined ? 'over ssh' : 'in a Slurm job'} adds, at ${ROUND_TRIP_MS} ms a round trip`,
        median(added.slice(1)),
        2 * ROUND_TRIP_MS + 50,
        duration,
      );
    }
  } finally {
    await Promise.all([here.stop(), there.stop()]);
    link.close();
    await server.stop();
  }
}
