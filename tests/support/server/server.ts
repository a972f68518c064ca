/** A cluster of the tests' own. Its ssh configuration is a scratch file, and leads only to loopback. */
import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { join } from 'shlex';
import { scratch } from '../lab';
import { packTestEngine } from './engine';
import { freePort } from './link';

const NAMESPACES = [
  'unshare',
  '--mount',
  '--uts',
  '--pid',
  '--fork',
  '--kill-child',
  '--mount-proc',
];
const UNSHARE =
  process.getuid?.() === 0 || !process.env.CI ? NAMESPACES : ['sudo', '-n', ...NAMESPACES];
const PROGRAMS = [
  'sbin/sshd',
  'sbin/slurmd',
  'sbin/slurmctld',
  'sbin/munged',
  'bin/srun',
  'bin/ssh',
];
const SUPPORT = ['tests/support/pretend-gpu.mjs', 'tests/support/server/hold.mjs'];
const RECORDING = 'assets/recordings/fill.textbook-fill.warpscope';
/** Where the server finds the folder that it was given. */
const GIVEN = '/run/site/given';

export function whyNoServer() {
  if (process.platform !== 'linux' || !PROGRAMS.every((name) => existsSync(`/usr/${name}`)))
    return 'These need Linux with openssh-server, slurmd, slurmctld, slurm-client and munge.';
  const [program, ...args] = UNSHARE;
  return spawnSync(program, [...args, 'true']).status === 0
    ? undefined
    : 'These need root, to keep their accounts and servers in namespaces of their own.';
}

function makeKey(file) {
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file]);
  return readFileSync(`${file}.pub`, 'utf8');
}

export async function startServer(engine = packTestEngine()) {
  const [given, own, password] = [scratch(), scratch(), randomUUID()];
  const hostKey = makeKey(path.join(given, 'host-key'));
  writeFileSync(path.join(given, 'key.pub'), makeKey(path.join(own, 'key')));
  writeFileSync(path.join(given, 'password'), password);
  for (const file of [...SUPPORT, RECORDING]) cpSync(file, path.join(given, file));

  const ports = [await freePort(), await freePort(), await freePort()];
  const toolkit = process.env.WARPSCOPE_TOOLKIT ?? process.env.CUDA_HOME ?? '/usr/local/cuda';
  const script = path.resolve('tests/support/server/start.sh');
  const [program, ...args] = [...UNSHARE, 'bash', script, given, ...ports.map(String), toolkit];
  const child = spawn(program, args, { env: { PATH: process.env.PATH } });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const ended = once(child, 'close');
  await Promise.race([once(child.stdout, 'data'), ended]);
  if (child.exitCode !== null) throw new Error(`The server did not start: ${log}`);

  /** The environment of a laptop whose hosts are the server's accounts. `key` is the one it knows. */
  function laptop({ port = ports[0], key = hostKey } = {}) {
    const folder = scratch();
    const [config, known] = ['config', 'known_hosts'].map((name) => path.join(folder, name));
    writeFileSync(known, key && `cluster ${key}`);
    const hosts = ['root', 'learner', 'newcomer', 'noisy', 'full', 'guarded'].map(
      (name) => `Host ${name}\n  User ${name}`,
    );
    const settings = [
      'HostName 127.0.0.1',
      `Port ${port}`,
      'HostKeyAlias cluster',
      `UserKnownHostsFile ${known}`,
      'GlobalKnownHostsFile /dev/null',
      `IdentityFile ${own}/key`,
      'IdentitiesOnly yes',
      'IdentityAgent none',
    ];
    // The manual calls its servers so.
    const inManual = 'Host lab login\n  User learner';
    writeFileSync(config, [...hosts, inManual, 'Host *', ...settings, ''].join('\n'));
    return { WARPSCOPE_SSH: join(['ssh', '-F', config]), WARPSCOPE_SERVER_ENGINE: engine };
  }

  const administrator = laptop().WARPSCOPE_SSH;
  const asRoot = async (command) =>
    (await promisify(execFile)('sh', ['-c', `${administrator} root "$0"`, command])).stdout.trim();

  return {
    port: ports[0],
    password,
    engine,
    laptop,
    asRoot,
    anotherKey: () => makeKey(path.join(scratch(), 'key')),
    /** Whatever of Warpscope's is running or queued there, or "". */
    leftovers: () => asRoot("pgrep -af '[e]ngines/'; squeue --noheader --name=warpscope"),

    /** A set-up command that gives the engine a pretended GPU. */
    withGpu: (kind = '') =>
      `export PRETEND_GPU=${kind} NODE_OPTIONS="$NODE_OPTIONS --import ${GIVEN}/${SUPPORT[0]}"`,

    /** Stands for `module load cuda`. */
    withNvrtc: 'export CUDA_HOME=/run/site/toolkit',

    /** With its `setup`, a run with the seed 3 waits until `release`. */
    async hold() {
      const file = `/run/site/signals/${randomUUID()}`;
      await asRoot(`touch ${file}`);
      return {
        setup: `export HOLD=${file} NODE_OPTIONS="$NODE_OPTIONS --import ${GIVEN}/${SUPPORT[1]}"`,
        async reached() {
          const wait = `until [ -s ${file}.reached ]; do sleep 0.1; done`;
          const text = await asRoot(
            `timeout 300 sh -c '${wait}'; cat ${file}.reached; rm ${file}.reached`,
          );
          const [pid, job] = text.split(' ');
          return { pid, job };
        },
        release: () => asRoot(`rm ${file}`),
      };
    },

    stop: () => (child.stdin.end(), ended),
  };
}
