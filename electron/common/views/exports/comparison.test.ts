import { expect, it } from 'vitest';
import { recording } from '../../../../tests/support/fixtures';
import { MOST_ROWS } from '../charts/overlay';
import { comparisonPicture } from './comparison';
import { svgOf } from './pictures';

it('an exported comparison names each of its rows, and its baseline', () => {
  const sweep = recording('sweep-matmul-blocks');
  const { text } = svgOf(comparisonPicture({ ...sweep, title: 'Before' }, sweep), sweep);
  expect(text.match(/>naive, blockX/g)).toHaveLength(MOST_ROWS);
  expect(text).toContain('Baseline: Before.');
});
