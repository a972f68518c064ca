/** The interface's files, from a scheme of our own, so that the page has no reach into the disk. */
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { protocol } from 'electron';
import { PAGE_HEADERS } from '../host/page-headers';

const SCHEME = 'app';
export const HOME_PAGE = `${SCHEME}://warpscope/`;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Must come before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true } },
  ]);
}

export function servePages(folder: string): void {
  protocol.handle(SCHEME, async ({ url }) => {
    // The URL parser has resolved every "..", and nothing is decoded after it.
    const { pathname } = new URL(url);
    const file = path.join(folder, pathname === '/' ? 'index.html' : pathname);
    const type = TYPES[path.extname(file)];
    const body =
      type && file.startsWith(folder + path.sep)
        ? await readFile(file).catch(() => undefined)
        : undefined;
    return new Response(body ?? null, {
      status: body ? 200 : 404,
      headers: { ...PAGE_HEADERS, 'Content-Type': type ?? 'text/plain' },
    });
  });
}
