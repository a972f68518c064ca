/**
 * The compiler can open no file, so it is handed the toolkit's headers as text. What is offered
 * here is all that it can see: a name that this overlooks is missing, and never read from the disk.
 */
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';

/** Whatever looks like a header's name, also in a comment or under a false condition. */
const NAMED = /(include[ \t(]*[<"])([\w./+-]+)(?=[>"])/g;

interface Header {
  text: string;
  includes: string[];
}

export class ToolkitHeaders {
  private readonly known = new Map<string, Header | undefined>();

  constructor(private readonly folders: string[]) {}

  /** The `given` headers, and those of the toolkit that the source may come to need. */
  withThoseNamed(source: string, given: Record<string, string>): Record<string, string> {
    const headers = new Map(Object.entries(given));
    const wanted = new Set([...source.matchAll(NAMED)].map(([, , name = '']) => name));
    for (const name of wanted) {
      const header = headers.has(name) ? undefined : this.header(name);
      if (header) headers.set(name, header.text);
      for (const next of header?.includes ?? []) wanted.add(next);
    }
    return Object.fromEntries(headers);
  }

  private header(name: string): Header | undefined {
    if (!this.known.has(name)) this.known.set(name, this.read(name));
    return this.known.get(name);
  }

  private fileOf(name: string): string | undefined {
    if (name.split('/').includes('..')) return undefined;
    return this.folders
      .map((folder) => path.join(folder, name))
      .find((file) => !name.startsWith('/') && isFile(file));
  }

  /** NVRTC finds such a header only by its exact name, so those of its neighbours are spelt out. */
  private read(name: string): Header | undefined {
    const file = this.fileOf(name);
    if (!file) return undefined;
    const includes: string[] = [];
    const text = readFileSync(file, 'utf8').replace(NAMED, (_, before: string, written: string) => {
      const neighbour = path.posix.join(path.posix.dirname(name), written);
      const meant = before.endsWith('"') && this.fileOf(neighbour) ? neighbour : written;
      includes.push(meant);
      return before + meant;
    });
    return { text, includes };
  }
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
