import { strToU8 } from 'fflate';
import { describe, expect, it } from 'vitest';
import { RIGHT, zipOf } from '../../../tests/support/made-up-class';
import { builtInProblem } from '../model/problems/catalogue';
import { sortOut } from './submissions';

function handedIn([path, contents], index) {
  const data = typeof contents === 'string' ? strToU8(contents) : contents;
  const read = async (from, length) => data.slice(from, from + length);
  return { path, foundAs: path, isPlain: true, size: data.length, modifiedMs: -index, read };
}

/** The first file is the newest. */
const sorted = (files) =>
  sortOut(
    Object.entries(files).map(handedIn),
    builtInProblem('matmul'),
    new AbortController().signal,
  );

const faultOf = (submission) => submission.solution().catch(({ message }) => message);

describe('students', () => {
  // A star marks a file that another of its student's replaces.
  it.each([
    [
      'Moodle, with and without folders, and two of one name',
      {
        'in/José Núñez_11_assignsubmission_file_/a/b/MATMUL.CU': 'José Núñez',
        'in/Li Na_12_assignsubmission_file_matmul.cu': 'Li Na',
        'in/Li Na_13_assignsubmission_file/Other_11_assignsubmission_file/matmul.cu': 'Li Na',
      },
    ],
    [
      'Canvas, where the later upload counts',
      {
        'doejane_4021_900100_matmul.cu': '*doejane',
        'doejane_LATE_4021_900200_matmul-1.cu': 'doejane',
        'oneilpat_4022_900150_my_kernel.cu': 'oneilpat',
      },
    ],
    [
      'GitHub Classroom',
      {
        'hw-1-submissions/hw-1-ana-b/src/matmul.cu': 'ana-b',
        'hw-1-submissions/hw-1-bo/k.cu': 'bo',
      },
    ],
    [
      'files named for people, also in sections',
      {
        'c/s1/ana.cu': 's1/ana',
        'c/s1/bo.cu': 's1/bo',
        'c/s2/1001.cu': 's2/1001',
        'c/s2/1002.cu': 's2/1002',
      },
    ],
    [
      'numbered students, and numbered versions',
      {
        'c/s-1.cu': 's-1',
        'c/s-2.cu': 's-2',
        'c/bo_v2.cu': '*bo',
        'c/bo_v10.cu': 'bo',
        'c/cy.cu': '*cy',
        'c/cy (1).cu': 'cy',
      },
    ],
    [
      'a folder each',
      {
        'c/ana/old/matmul.cu': '*ana',
        'c/ana/matmul.cu': 'ana',
        'c/bo/tiled.cu': 'bo',
        'c/bo/matmul.cu': '*bo',
        'c/cy/matmul.cu': '*cy',
        'c/cy/matmul_final.cu': 'cy',
      },
    ],
  ])('%s', async (_, owners) => {
    const { submissions } = await sorted(
      Object.fromEntries(Object.keys(owners).map((file) => [file, RIGHT])),
    );
    const found = submissions.map(({ file, student, counts }) => [
      file,
      (counts ? '' : '*') + student.name,
    ]);
    expect(Object.fromEntries(found)).toEqual(owners);
  });

  it('are not marked on a newer file that is no work of theirs, nor as copies of themselves', async () => {
    const { submissions, leftOut } = await sorted({
      'a_1_101_hello.cu': 'int main() {}',
      'a_1_102_start.cu': builtInProblem('matmul').files['starter.cu'],
      'a_1_100_work.txt': RIGHT,
      'a_1_099_work.cu': RIGHT,
      'a_1_103_notes.txt': 'My matmul is slow.',
    });
    expect(submissions.filter(({ counts }) => counts).map(({ file }) => file)).toEqual([
      'a_1_100_work.txt',
    ]);
    expect(submissions.some(({ identical }) => identical)).toBe(false);
    expect(leftOut).toEqual([{ file: 'a_1_103_notes.txt', reason: 'not a kernel' }]);
  });
});

describe('the file that counts', () => {
  it.each([
    ['test.cu', '__global__ void matmul(int n);\nint main() { matmul(1); }', /does not define/],
    ['matmul_old.cu', RIGHT, /by its name/],
  ])('is not a newer %s, which is told why', async (name, text, reason) => {
    const { submissions } = await sorted({ [`c/a/${name}`]: text, 'c/a/matmul.cu': RIGHT });
    expect(submissions.find(({ counts }) => !counts)).toMatchObject({
      file: `c/a/${name}`,
      outranked: { by: 'matmul.cu', reason: expect.stringMatching(reason) },
    });
  });

  it('is no problem that was handed back', async () => {
    const { submissions } = await sorted({
      'a.warpscope': '{"format": "warpscope-problem", "version": 1}',
    });
    expect(await faultOf(submissions[0])).toMatch(/the problem as it was handed out/);
  });
});

describe("a student's own headers", () => {
  const including = `#include "lib/util.cuh"\n#include "util.cuh"\n${RIGHT}`;
  const sourceOf = async (submission) => (await submission.solution()).kernel.source;

  it.each([
    ['c/a/matmul.cu', 'c/a/lib/util.cuh', 'c/b/matmul.cu'],
    ['a_1_100_matmul.cu', 'a_1_101_util.cuh', 'b_2_102_matmul.cu'],
    [
      'A_1_assignsubmission_file_k.cu',
      'A_1_assignsubmission_file_util.cuh',
      'B_2_assignsubmission_file_k.cu',
    ],
  ])("go once into %s, and into nobody else's file", async (own, header, other) => {
    const { submissions, leftOut } = await sorted({
      [own]: including,
      [header]: '#include "util.cuh"\nint mine;',
      [other]: including,
    });
    const [first, second] = await Promise.all(submissions.map(sourceOf));
    expect(first.match(/int mine;|#include "/g)).toEqual(['int mine;']);
    expect([second, leftOut]).toEqual([including, []]);
  });

  it("are nobody's in a folder that students share", async () => {
    const { submissions } = await sorted({ 'c/ana.cu': including, 'c/util.cuh': RIGHT });
    expect(await sourceOf(submissions[0])).toBe(including);
  });
});

describe('zips', () => {
  const nested = (depth) => zipOf(depth > 1 ? { 'in.zip': nested(depth - 1) } : { 'my.cu': RIGHT });
  /** Rewrites the unpacked size of the only file, in both of the places that give it. */
  function declaring(size, zip) {
    const view = new DataView(zip.buffer);
    view.setUint32(22, size, true);
    view.setUint32(view.getUint32(zip.length - 6, true) + 24, size, true);
    return zip;
  }

  it('are read within each other, with a folder of clutter accounted for once', async () => {
    const { submissions, leftOut } = await sorted({
      'all.ZIP': zipOf({
        'Åsa.zip': nested(2),
        'bo\\my.cu': RIGHT,
        'bo/.git/a': '',
        'bo/.git/b/c.cu': '',
      }),
    });
    expect(submissions.map(({ file }) => file)).toEqual([
      'all.ZIP/Åsa.zip/in.zip/my.cu',
      'all.ZIP/bo/my.cu',
    ]);
    for (const { solution } of submissions) expect((await solution()).kernel.source).toBe(RIGHT);
    expect(leftOut.map(({ file }) => file)).toEqual(['all.ZIP/bo/.git']);
  });

  it.each([
    ['leaves its folder', zipOf({ 'a/../../my.cu': RIGHT })],
    ['leaves its folder', zipOf({ '/tmp/my.cu': RIGHT })],
    ['leaves its folder', zipOf({ '..\\my.cu': RIGHT })],
    ['too deep: it lies within', nested(4)],
    ['too deep: it has over 32', zipOf({ [`${'a/'.repeat(40)}my.cu`]: RIGHT })],
    ['would unpack to over 1 GiB', declaring(2 ** 31, zipOf({ 'my.cu': RIGHT }))],
    ['too large for a solution', zipOf({ 'my.cu': new Uint8Array(2 ** 22) })],
    ['damaged', declaring(10, zipOf({ 'my.cu': new Uint8Array(2 ** 22) }))],
    ['damaged', zipOf({ 'my.cu': RIGHT }).slice(0, 60)],
  ])('cost only their own student when one is: %s', async (reason, zip) => {
    const { submissions } = await sorted({ 'a.zip': zip, 'b.cu': RIGHT });
    const [refused, other] = await Promise.all(submissions.map(faultOf));
    expect([refused, other.kernel.source]).toEqual([expect.stringContaining(reason), RIGHT]);
  });
});
