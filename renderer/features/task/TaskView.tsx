import { Pencil, RefreshCw, ListX } from 'lucide-react';
import { STATEMENT_FILE } from '#common/model/problems/problem-key';
import { argumentRows, describeTolerance } from '#common/views/tables/task';
import { perform } from '../../app/commands';
import { startOwnKernel } from '../../app/own-kernel';
import { removeProblem } from '../../app/opening/problems';
import { desktop } from '../../bridge';
import { useControls, useKey, useProblem, useRequest } from '../../stores/controls';
import { Button } from '../../ui/Button';
import { Markdown } from '../../ui/Markdown';
import './task.css';

function Arguments() {
  const [problem, { params }] = [useProblem(), useRequest()];
  if (!problem.kernel) return null;
  return (
    <section className="arguments">
      <h3>
        What <code>{problem.kernel.name}</code> is given
      </h3>
      <dl className="facts">
        {argumentRows(problem, params).map(({ declaration, holds }) => (
          <div key={declaration}>
            <dt>
              <code>{declaration}</code>
            </dt>
            <dd>{holds}</dd>
          </div>
        ))}
      </dl>
      <p className="muted">{describeTolerance(problem, params)}</p>
    </section>
  );
}

/** The problem's statement, and what its problem.json adds to that. */
export default function TaskView() {
  const [key, problem, { kernel }] = [useKey(), useProblem(), useRequest()];
  const listed = useControls((state) => state.problems[key]);
  return (
    <>
      <div className="toolbar">
        <h2 className="clip">{problem.title}</h2>
        <div className="spacer" />
        {problem.kernel && !kernel && (
          <Button icon={Pencil} onClick={startOwnKernel}>
            Write your own
          </Button>
        )}
        {listed && (listed.origin || !desktop) && (
          <Button icon={RefreshCw} title="Reads its folder again" onClick={() => perform('reload')}>
            Reload
          </Button>
        )}
        {listed && (
          <Button icon={ListX} label="Remove from the list" onClick={() => removeProblem(key)} />
        )}
      </div>
      <div className="task prose" tabIndex={0} role="group" aria-label="Statement">
        <Markdown text={problem.files[STATEMENT_FILE] ?? problem.summary} />
        <Arguments />
      </div>
      {listed?.origin && (
        <p className="caption clip" title={listed.origin.path}>
          From {listed.origin.path}
        </p>
      )}
    </>
  );
}
