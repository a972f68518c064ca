/**
 * The GPU suite: `npm run test:gpu`, or with the names of some parts after `--`.
 * It needs a GPU, and fails without one.
 */
import { after, describe, it } from 'node:test';
import { WITHOUT_CLANG } from '../support/kernels';
import { testLab } from '../support/lab';
import { ownProblemTests } from '../support/own-problems';
import { accuracy } from './accuracy';
import { agreement } from './agreement';
import * as answers from './answers';
import { behaviour } from './behaviour';
import { copies } from './copies';
import { grading } from './grading';
import { handingIn } from './handing-in';
import { hazards } from './hazards';
import { installed } from './installed';
import { launches } from './launches';
import { manual } from './manual';
import { own } from './own-kernels';
import { platform } from './platform';
import { programs } from './programs';
import { notebook, server } from './remote';
import { right } from './right-kernels';
import { sanitizer } from './sanitizer';
import { textbook } from './textbook';
import { verdicts } from './verdicts';
import { wholePrograms } from './whole-programs';
import { endurance, presets } from './workloads';

const PARTS = {
  ...answers,
  accuracy,
  launches,
  copies,
  behaviour,
  textbook,
  platform,
  own,
  ownProblems: (lab) => ownProblemTests(it, lab),
  verdicts,
  hazards,
  agreement,
  right,
  handingIn,
  grading,
  presets,
  programs,
  wholePrograms,
  manual,
  endurance,
  installed,
  server,
  notebook,
  sanitizer,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);

for (const name of wanted) {
  if (!PARTS[name]) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
  describe(name, () => {
    // A part that wants a replay too makes a lab of its own.
    const lab = testLab('gpu', WITHOUT_CLANG);
    after(() => lab.stop());
    PARTS[name](lab);
  });
}
