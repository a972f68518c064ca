/** The files of docs, which the build puts into this part of the bundle. */
const inDocs = (files: Record<string, string>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(files).map(([path, contents]) => [path.replace(/.*\/docs\//, ''), contents]),
  );

export const PAGES = inDocs(
  import.meta.glob<string>('../../../docs/**/*.md', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);

export const EXAMPLES = inDocs(
  import.meta.glob<string>('../../../docs/examples/**', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);

/** Their addresses, so that a picture is loaded only with its page. */
export const PICTURES = inDocs(
  import.meta.glob<string>('../../../docs/images/*.png', {
    query: '?url',
    import: 'default',
    eager: true,
  }),
);
