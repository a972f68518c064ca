import { it } from 'vitest';
import { sharedLab } from '../support/cpu-lab';
import { whyNoClang, WITHOUT_NVRTC } from '../support/kernels';
import { describeUnless } from '../support/needs';
import { ownProblemTests } from '../support/own-problems';

const lab = sharedLab(WITHOUT_NVRTC);

describeUnless(await whyNoClang(lab), "a teacher's problem", () => ownProblemTests(it, lab));
