import { create } from 'zustand';
import { isSubmission, isSystemClutter, verifyFiles, type FileReport } from '#common/verify/verify';
import { bytesOf } from '../../app/opening/presets-and-snapshots';
import { lab, pickFiles } from '../../bridge';
import { useControls } from '../../stores/controls';

/** Kept outside the page, so that the report is still there after a look at one of its files. */
export const useVerifying = create<{
  files: File[];
  leftOut: string[];
  reports?: FileReport[];
  work?: { done: number; share: number; stop: AbortController };
}>(() => ({ files: [], leftOut: [] }));

const pathOf = (file: File): string => file.webkitRelativePath || file.name;

/** A file that was chosen by itself is checked, whatever it is called. */
const isWanted = ({ name, webkitRelativePath }: File): boolean =>
  !webkitRelativePath ||
  (isSubmission(name) && !webkitRelativePath.split('/').slice(1).some(isSystemClutter));

export async function chooseAndVerify(folder: boolean): Promise<void> {
  const picked = await pickFiles(folder ? { webkitdirectory: true } : { multiple: true });
  if (picked.length === 0) return;
  picked.sort((a, b) => pathOf(a).localeCompare(pathOf(b), 'en', { numeric: true }));
  const files = picked.filter(isWanted);
  const leftOut = picked.filter((file) => !isWanted(file)).map(pathOf);

  const stop = new AbortController();
  const onProgress = (done: number, share: number) =>
    useVerifying.setState({ work: { done, share, stop } });
  useVerifying.setState({ files, leftOut, reports: undefined });
  onProgress(0, 0);
  try {
    const reports = await verifyFiles(
      files.map((file) => ({ name: pathOf(file), bytes: () => bytesOf(file) })),
      {
        variants: (await lab.describe()).variants,
        budgetSeconds: useControls.getState().options.budgetSeconds,
        run: async (job, signal) => (await lab.run({ ...job, keep: false }, { signal })).snapshot,
        recordings: (experiment) => lab.recordings(experiment),
      },
      { signal: stop.signal, onProgress },
    );
    useVerifying.setState({ reports });
  } finally {
    useVerifying.setState({ work: undefined });
  }
}
