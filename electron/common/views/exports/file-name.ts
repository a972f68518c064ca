import { describeRequest } from '../../model/describe';
import type { AnySnapshot } from '../../files/program-snapshot';
import { describeProgram } from '../../model/program';

/** Only letters and digits are kept, so no title can name another folder or a device. */
export function fileName(words: string, extension: string): string {
  const stem = [
    ...(
      words
        .replaceAll(',', '')
        .replaceAll('×', 'x')
        .match(/[\p{L}\p{N}]+/gu) ?? []
    ).join('-'),
  ]
    .slice(0, 60)
    .join('');
  return `${/^(con|prn|aux|nul|com\d|lpt\d|)$/i.test(stem) ? `warpscope${stem}` : stem}.${extension}`;
}

export const nameOf = ({ title, request }: AnySnapshot): string =>
  title || ('program' in request ? describeProgram(request.program) : describeRequest(request));
