/** A deb from electron-builder's unpacked app. Its own deb target would have to download a tool. */
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { description, version } from '../../package.json';
import { outputOf } from '../tools';
import { ICON, resource, STAGE } from './configuration';

const DEPENDS = [
  'libgtk-3-0t64 | libgtk-3-0',
  'libnss3',
  'libasound2t64 | libasound2',
  'libgbm1',
  // The system's brings the C++ library and the linker that whole programs need.
  'clang (>= 1:14)',
];

/** The newest version of the C library that any of these programs names. */
function libcNeededBy(files: string[]): string {
  const versions = execFileSync('readelf', ['--version-info', ...files], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  const minors = [...versions.matchAll(/Name: GLIBC_2\.(\d+)/g)].map(([, minor]) => Number(minor));
  return `2.${Math.max(...minors)}`;
}

export function makeDeb(
  packages: string,
  { author, cpuOnly }: { author: string; cpuOnly: boolean },
): string {
  const tree = path.join(STAGE, 'deb');
  const unpacked = readdirSync(packages).find((name) => name.endsWith('-unpacked')) ?? '';
  const carriedClang = path.join(packages, unpacked, 'resources', 'clang');
  for (const [to, from] of Object.entries({
    'opt/warpscope': path.join(packages, unpacked),
    'opt/warpscope/resources/apparmor-profile': resource('apparmor-profile'),
    'usr/share/applications/warpscope.desktop': resource('warpscope.desktop'),
    'usr/share/mime/packages/warpscope.xml': resource('mime.xml'),
    'usr/share/icons/hicolor/scalable/apps/warpscope.svg': ICON,
    'usr/share/icons/hicolor/512x512/apps/warpscope.png': path.join(STAGE, 'icon.png'),
    'DEBIAN/postinst': resource('postinst'),
    'DEBIAN/postrm': resource('postrm'),
  })) {
    cpSync(from, path.join(tree, to), { recursive: true, filter: (file) => file !== carriedClang });
  }
  mkdirSync(path.join(tree, 'usr/bin'));
  symlinkSync('/opt/warpscope/warpscope', path.join(tree, 'usr/bin/warpscope'));

  const architecture = outputOf('dpkg', '--print-architecture')?.trim();
  const libc = libcNeededBy(
    ['warpscope-desktop', 'resources/app.asar.unpacked/warpscope.node'].map((file) =>
      path.join(tree, 'opt/warpscope', file),
    ),
  );
  const control = {
    Package: 'warpscope',
    Version: version,
    Architecture: architecture,
    Maintainer: author,
    Section: 'devel',
    Priority: 'optional',
    'Installed-Size': parseInt(outputOf('du', '-sk', tree) ?? ''),
    Depends: [`libc6 (>= ${libc})`, ...DEPENDS].join(', '),
    Description: description,
  };
  writeFileSync(
    path.join(tree, 'DEBIAN/control'),
    Object.entries(control)
      .map(([field, value]) => `${field}: ${value}\n`)
      .join(''),
  );

  execFileSync('chmod', ['-R', 'u=rwX,go=rX', tree]);
  // Chromium falls back on this helper where the system allows no user namespaces.
  chmodSync(path.join(tree, 'opt/warpscope/chrome-sandbox'), 0o4755);
  const file = path.join(
    packages,
    `warpscope_${version}${cpuOnly ? '-cpu' : ''}_${architecture}.deb`,
  );
  // xz takes minutes, which is too long for a package that is only to be tested.
  const level = process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL;
  const compression = level ? ['-Zgzip', `-z${level}`] : ['-Zxz', '-z3'];
  execFileSync('dpkg-deb', ['--root-owner-group', ...compression, '--build', tree, file]);
  return file;
}
