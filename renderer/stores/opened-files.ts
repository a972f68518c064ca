/** The files that have been opened. An experiment shows one at a time, so the others wait here. */
import { create } from 'zustand';
import { sameJson } from '#common/base/collections';
import type { Preset } from '#common/files/preset';
import type { AnySnapshot } from '#common/files/program-snapshot';

export interface OpenedFile {
  name: string;
  contents: Preset | AnySnapshot;
}

export const useOpenedFiles = create<{ files: OpenedFile[]; chosen?: OpenedFile }>(() => ({
  files: [],
}));

export const addOpenedFile = (file: OpenedFile): void =>
  useOpenedFiles.setState(({ files }) => {
    const at = files.findIndex((each) => each.name === file.name && sameJson(each, file));
    return { files: at < 0 ? [...files, file] : files.with(at, file) };
  });
