import { expect, it } from 'vitest';
import { z } from 'zod';
import { InputError } from '../base/errors';
import { greetingFor, shakeHands } from './handshake';
import { call, connect, Disconnected, serve } from './rpc';

const calls = { double: call()(z.number()), wait: call()(z.void()), refuse: call()(z.void()) };

/** A client and a server, joined by a pair of ports in memory. */
function joined() {
  const ends = [];
  const port = (own) => ({
    send: (message) =>
      queueMicrotask(() => ends[1 - own].onMessage(JSON.parse(JSON.stringify(message)))),
    listen: (onMessage, onClose) => (ends[own] = { onMessage, onClose }),
  });
  const signals = [];
  serve(
    calls,
    {
      double: async (value) => 2 * value,
      refuse: async () => Promise.reject(new InputError('No.', ['here'])),
      wait(_, { signal, emit }) {
        signals.push(signal);
        emit('waiting');
        return new Promise((resolve) => signal.addEventListener('abort', () => resolve('stopped')));
      },
    },
    port(0),
  );
  return {
    client: connect(calls, port(1)),
    signals,
    close: () => ends.forEach((end) => end.onClose('Gone.')),
  };
}

it('answers, and checks what it is asked', async () => {
  const { client } = joined();
  expect(await client.double(2)).toBe(4);
  await expect(client.double('2')).rejects.toThrow(/expected number/);
  await expect(client.refuse()).rejects.toMatchObject({ name: 'InputError', path: ['here'] });
});

it('passes events one way and a cancel the other', async () => {
  const stop = new AbortController();
  expect(
    await joined().client.wait(undefined, { signal: stop.signal, emit: () => stop.abort() }),
  ).toBe('stopped');
});

it('ends calls on both sides when the port closes', async () => {
  const { client, signals, close } = joined();
  await expect(client.wait(undefined, { emit: close })).rejects.toThrow(Disconnected);
  await expect(client.double(1)).rejects.toThrow('Gone.');
  expect(signals[0].aborted).toBe(true);
});

it('cancels a call whose events are refused', async () => {
  const { client, signals } = joined();
  const emit = () => {
    throw new Error('Not that.');
  };
  await expect(client.wait(undefined, { emit })).rejects.toThrow('Not that.');
  await expect.poll(() => signals[0].aborted).toBe(true);
});

it('shakes hands only with the same version and the same calls', async () => {
  const ours = greetingFor(calls);
  const meet = (greeting) => shakeHands({ hello: async () => greeting }, calls);
  await meet(ours);
  await expect(meet({ ...ours, version: '9.0.0' })).rejects.toThrow(/^It is version "9.0.0", and/);
  await expect(meet({ ...ours, calls: ['double'] })).rejects.toThrow(/another build/);
  await expect(meet(7)).rejects.toThrow(/^It is version nothing/);
});
