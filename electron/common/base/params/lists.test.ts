import { expect, it } from 'vitest';
import { splitValues } from './lists';
import { range } from '../../model/problems/standard-params';

it.each([
  ['8,32,128', ['8', '32', '128']],
  ['512, 8, 192', ['512', '8', '192']],
  ['1024,512, 256', ['1024', '512', '256']],
  ['16 384, 32 768', ['16 384', '32 768']],
  ['512，8192', ['512', '8192']],
  ['0:1, -1:0.125', ['0:1', '-1:0.125']],
])('splits %s', (text, values) => expect(splitValues(text)).toEqual(values));

it.each([
  ['512, 8,192', /If 8,192 is one number, write 8192/],
  ['8,192,\t16,384', /write 8192/],
  ['10, 1,500,000', /write 1500000/],
  ['512,1,024 ,2048', /write 1024/],
  ['128 256 512', /one number or several.*128,256,512/],
])('does not guess at %s', (text, message) => expect(() => splitValues(text)).toThrow(message));

it('does not take a thousand for the two ends of a range', () => {
  expect(() => range.read('-1,000')).toThrow(/ambiguous/);
  expect(range.read('-1,0.001')).toEqual([-1, 0.001]);
});
