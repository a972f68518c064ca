import { expect, it } from 'vitest';
import { readAddress } from './address';

const TOKEN = 'aB3_-'.repeat(6) + 'zz';

it.each([
  `http://127.0.0.1:8642/${TOKEN}/`,
  `  http://127.0.0.1:8642/${TOKEN}\n`,
  `Open this address in a browser. http://127.0.0.1:8642/${TOKEN}/ From another machine`,
])('finds the address in %j', (text) => {
  expect(readAddress(text)).toEqual({ origin: 'http://127.0.0.1:8642', path: `/${TOKEN}/` });
});

it.each([
  '',
  'http://127.0.0.1:8642/',
  `http://127.0.0.1:8642/${TOKEN.slice(1)}/`,
  `http://127.0.0.1:99999/${TOKEN}/`,
  `http://foreign.test/${TOKEN}/`,
  `http://127.0.0.1@foreign.test/${TOKEN}/`,
])('refuses %j', (text) => {
  expect(() => readAddress(text)).toThrow(/not the whole address/);
});
