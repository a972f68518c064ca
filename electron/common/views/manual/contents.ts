import { FINDING_PAGES } from '../../model/finding-codes';

/** The pages of docs, in the order in which the window lists them. */
export const CONTENTS: Record<string, string[]> = {
  'Start here': ['student.md', 'teacher.md', 'engineer.md', 'glossary.md'],
  Findings: Object.keys(FINDING_PAGES).map((page) => `findings/${page}.md`),
  Reference: [
    'guide.md',
    'own-kernels.md',
    'programs.md',
    'replay.md',
    'experiments.md',
    'problems.md',
    'grading.md',
    'remote.md',
    'cli.md',
    'files.md',
    'measuring.md',
    'performance.md',
    'install.md',
    'troubleshooting.md',
  ],
  'For contributors': ['architecture.md', 'contributing.md'],
};
