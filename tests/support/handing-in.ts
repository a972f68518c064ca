import { writeJson } from '#common/files/json';
import { verifyFiles } from '#common/verify/verify';
import { UNWATCHED } from '../../electron/host/lab';
import { bytesOf } from './fixtures';

/** `verify`, on a test's lab. Each distinct answer is worked out once for all calls. */
export function verifier({ lab, describe }) {
  const answers = new Map();
  const remembered = (key, work) => answers.get(key) ?? answers.set(key, work()).get(key);
  return async (snapshots, { watcher = {}, ...changes } = {}) =>
    verifyFiles(
      snapshots.map((snapshot, index) => ({
        name: `file ${index + 1}`,
        bytes: async () => bytesOf(writeJson(snapshot)),
      })),
      {
        variants: (await remembered('variants', describe)).variants,
        budgetSeconds: 600,
        run: (job, signal) =>
          remembered(
            JSON.stringify(job),
            async () => (await lab.run({ ...job, keep: false }, { ...UNWATCHED, signal })).snapshot,
          ),
        ...changes,
      },
      watcher,
    );
}

/** A copy of a snapshot, after `edit` has had its first run and the whole. */
export function edited(snapshot, edit) {
  const copy = structuredClone(snapshot);
  edit(copy.runs[0], copy);
  return copy;
}
