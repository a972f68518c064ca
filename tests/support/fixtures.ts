import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { readSnapshot } from '#common/files/snapshot';

export const bytesOf = (text) => new TextEncoder().encode(text);
export const filesIn = (folder) => readdirSync(folder).map((name) => path.resolve(folder, name));
export const snapshotAt = (file) => readSnapshot(path.basename(file), readFileSync(file));

/** A real snapshot from a GPU, by the name of the preset that was run. */
export const recordingFile = (preset) =>
  filesIn('assets/recordings').find((file) => file.endsWith(`.${preset}.warpscope`));
export const recording = (preset) => snapshotAt(recordingFile(preset));

export const HOSTILE_TITLES = [
  '<img src=x onerror=alert(1)>',
  '"><script>alert(1)</script>',
  '=1+1',
  '*/ #error out\\',
  'one\n#error out',
  '../x',
];

/** The facilities of the recorded machine, with whatever a test changes. */
export function facilitiesWith({ cuda = {}, system = {}, gpus, ...more } = {}) {
  const { machine } = recording('textbook-fill');
  return {
    cpu: machine.cpu,
    system: { ...machine.system, ...system },
    cuda: { ...machine.cuda, ...cuda },
    gpus: gpus?.map((changes) => ({ ...machine.gpu, ...changes })) ?? [machine.gpu],
    gpusFiltered: false,
    variants: [],
    ...more,
  };
}

/** A stored file as it opens. In the first release only add had `memory`, and the others copied explicitly. */
export const withDefaultMemory = (json) =>
  JSON.parse(JSON.stringify(json), (_, value) =>
    ['fill', 'matmul'].includes(value?.experiment) && value.params
      ? { ...value, params: { memory: 'explicit', ...value.params } }
      : value,
  );
