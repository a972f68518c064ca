import { expect, it } from 'vitest';
import { whyNoLibrary } from './availability';
import { chooseCopies } from './library-choice';

const card = (name, major, minor) => ({ name, major, minor });
const [GTX_1060, RTX_3060, RTX_5070] = [
  card('GTX 1060', 6, 1),
  card('RTX 3060', 8, 6),
  card('RTX 5070', 12, 0),
];
const cudaWith = (driverVersion) => ({
  driverVersion,
  runtimeVersion: 12_090,
  architectures: '60',
});
const copyOf = (version) => {
  const [major, minor] = version.split('.').map(Number);
  return { version, major, minor };
};

it.each([
  ["the user's first, though a newer one is there", '12.9 13.0', [RTX_3060], 13_000, '12.9 13.0'],
  ['none of CUDA 13 for a GTX 10 card', '13.0 12.9', [GTX_1060], 13_000, '12.9'],
  ['none of CUDA 13 for an older driver', '13 12.9', [RTX_3060], 12_020, '12.9'],
  ['none from before the card', '12.4 12.8 12', [RTX_5070], 13_000, '12.8 12'],
  ['first one that serves both cards', '13.0 12.9', [RTX_3060, GTX_1060], 13_000, '12.9 13.0'],
  ['any without a card', '13.0 12.0', [], 0, '13.0 12.0'],
])('tries %s', (_, installed, gpus, driver, expected) => {
  const { toTry } = chooseCopies('nvrtc', installed.split(' ').map(copyOf), cudaWith(driver), gpus);
  expect(toTry.map(({ version }) => version).join(' ')).toBe(expected);
});

it.each([
  ['13.0', GTX_1060, 13_000, /CUDA 13.0, which has dropped the GTX 1060/, /toolkit 12.9/],
  ['13', RTX_3060, 12_020, /CUDA 13, and the driver serves only CUDA 12.2/, /Update the driver/],
  ['12.4', RTX_5070, 13_000, /CUDA 12.4, which is older than the RTX 5070/, /12.8 or later/],
])('says why it passed over %s', (version, gpu, driver, reason, remedy) => {
  const { toTry, passedOver } = chooseCopies('nvrtc', [copyOf(version)], cudaWith(driver), [gpu]);
  expect(toTry).toEqual([]);
  expect(
    whyNoLibrary({ libraries: [{ name: 'nvrtc', loaded: false, passedOver }] }, 'nvrtc'),
  ).toEqual({
    code: 'no-library',
    reason: expect.stringMatching(reason),
    remedy: expect.stringMatching(remedy),
  });
});
