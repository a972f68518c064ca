/**
 * Records the built-in presets on this machine's GPU, for people who have none.
 * They go to `assets/recordings`, or to the folder given as the first argument. Any further ones
 * name the only presets to record.
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeJson } from '#common/files/json';
import { SNAPSHOT_EXTENSION } from '#common/files/snapshot';
import { outcomeOf } from '#common/files/summary';
import { DEFAULT_OPTIONS } from '#common/model/request-schema';
import { isTimed } from '#common/model/run';
import { UNWATCHED } from '../electron/host/lab';
import { standaloneLab } from '../electron/host/standalone';
import { out, root, runScript } from './tools';

runScript(async () => {
  const [folder = path.join(root, 'assets', 'recordings'), ...only] = process.argv.slice(2);
  const { lab, supervisor } = standaloneLab(path.join(out, 'app'));
  mkdirSync(folder, { recursive: true });
  try {
    for (const { builtIn, preset } of (await lab.listPresets(undefined, UNWATCHED)).items) {
      if (!builtIn || (only.length > 0 && !only.includes(preset.name))) continue;
      const job = {
        request: preset.request,
        options: { ...DEFAULT_OPTIONS, device: 'gpu' },
        keep: false,
      };
      const { snapshot } = await lab.run(job, UNWATCHED);
      // A replay shows a mistake as well as a GPU does. Only times need a recording.
      const wanted = snapshot.runs.some((run) => run.ranOn === 'gpu' && isTimed(run));
      console.error(
        `${preset.name}: ${outcomeOf(snapshot)}${wanted ? '' : '; no recording needed'}`,
      );
      const file = path.join(
        folder,
        `${preset.request.experiment}.${preset.name}.${SNAPSHOT_EXTENSION}`,
      );
      if (wanted)
        writeFileSync(
          file,
          writeJson({ ...snapshot, title: preset.title, recording: preset.name }),
        );
    }
  } finally {
    await supervisor.stop();
  }
});
