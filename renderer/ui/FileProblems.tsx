import { useLibrary } from '../stores/library';
import { FindingNote } from './FindingNote';

/** The library's files that are not in the list, and why. */
export function FileProblems({ of }: { of: 'presets' | 'history' }) {
  const problems = useLibrary((state) => state.problems[of]);
  if (problems.length === 0) return null;
  return (
    <div className="file-problems" role="alert" tabIndex={0}>
      {problems.map((message) => (
        <FindingNote key={message} finding={{ severity: 'warning', message }} />
      ))}
    </div>
  );
}
