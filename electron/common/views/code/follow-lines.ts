/** Where the lines of a source have gone after it was edited. */

export const linesOf = (source: string): string[] => source.split(/\r\n?|\n/);

/** A line's new number. One that was changed or deleted has none, and nor has one in doubt. */
export type LineFollower = (line: number) => number | undefined;

/** The place of each text, or -1 if it occurs more than once. */
function placesOf(texts: string[]): Map<string, number> {
  const places = new Map<string, number>();
  texts.forEach((text, index) => places.set(text, places.has(text) ? -1 : index));
  return places;
}

export function followLines(before: string, after: string): LineFollower {
  const trimmed = (source: string) => linesOf(source).map((text) => text.trim());
  const [old, fresh] = [trimmed(before), trimmed(after)];
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const between = (texts: string[]) => placesOf(texts.slice(head, texts.length - tail));
  const [oldPlaces, freshPlaces] = [between(old), between(fresh)];

  return (line) => {
    const text = old[line - 1];
    if (text === undefined) return undefined;
    if (line <= head) return line;
    if (line > old.length - tail) return line + fresh.length - old.length;
    const place = oldPlaces.get(text) === -1 ? -1 : (freshPlaces.get(text) ?? -1);
    return place < 0 ? undefined : head + place + 1;
  };
}

/** Marks whose lines are gone are left out. */
export const movedBy = <Mark extends { line: number }>(
  follow: LineFollower,
  marks: Mark[],
): Mark[] =>
  marks.flatMap((mark) => {
    const line = follow(mark.line);
    return line ? [{ ...mark, line }] : [];
  });
