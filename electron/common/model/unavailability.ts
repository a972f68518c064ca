import type { FindingCode } from './finding-codes';
import type { Finding } from './run';

/** Why something cannot run on this machine, and how to get it. */
export interface Unavailability {
  code: FindingCode;
  reason: string;
  remedy?: string;
}

export const explain = ({ reason, remedy }: Unavailability): string =>
  remedy ? `${reason} ${remedy}` : reason;

export const NO_CURAND: Unavailability = {
  code: 'no-library',
  reason: "This copy of Warpscope was built without cuRAND's headers.",
  remedy: 'Install the whole CUDA toolkit, and build it again.',
};

export const noteOn = (unavailability: Unavailability): Finding => ({
  code: unavailability.code,
  severity: 'note',
  message: explain(unavailability),
});
