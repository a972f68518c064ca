/** What a card lacks makes a test skip aloud. That is known before the run, and never from it. */
import { problemOf } from '#common/model/problems/catalogue';
import { bytes } from '#common/base/format';
import { readRequest } from '#common/model/request';
import { hasTensorCores } from '../support/expected-variants';

/** The body of a test that means nothing without tensor cores. */
export const withTensorCores = (lab, body) => async (test) =>
  (await hasTensorCores(lab)) ? body() : test.skip('The card has no tensor cores.');

/** The body of a test whose data must fit twice into the card, and into the host. */
export const withMemoryFor = (lab, request, body) => async (test) => {
  const { gpus, system } = await lab.describe();
  const needed = 2 * problemOf(request).work(readRequest(request).params).bytes;
  const fits = needed <= Math.min(gpus[0].memoryBytes, system.memoryBytes);
  return fits ? body() : test.skip(`It needs ${bytes(needed)} on the card and on the host.`);
};
