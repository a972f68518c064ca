import { whyNoClang, whyNoNvrtc } from '../kernels';
import { testLab } from '../lab';

/** The laptop compiles a user's kernel with clang, and the server with this machine's NVRTC. */
export async function whyNoCompilers() {
  const lab = testLab('cpu');
  const whySkipped = (await whyNoClang(lab)) || (await whyNoNvrtc(lab));
  await lab.stop();
  return whySkipped;
}
