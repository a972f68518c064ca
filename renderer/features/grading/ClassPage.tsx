import { CircleX, Files, FolderOpen, GraduationCap } from 'lucide-react';
import type { DragEvent } from 'react';
import { count, numbered, plural } from '#common/base/format';
import { problemOf } from '#common/model/problems/catalogue';
import { problemKey } from '#common/model/problems/problem-key';
import { isFromPack } from '#common/files/problems/problem-pack';
import { NO_HIDDEN_CASES } from '#common/grading/report';
import { desktop } from '../../bridge';
import { attempt } from '../../stores/app';
import { useControls } from '../../stores/controls';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choice';
import { Empty, Waiting } from '../../ui/Empty';
import { FindingNote } from '../../ui/FindingNote';
import { Page } from '../../ui/Page';
import { ClassResults } from './ClassResults';
import { chooseAndGrade, grade, gradeDropped, useClass } from './grading-class';
import './grading.css';

const INTRO = 'Runs each kernel that was handed in on every case of a problem';
const PACKED = `${NO_HIDDEN_CASES} To mark a class, open the problem's folder, and choose that.`;
const NOT_READ_AGAIN =
  "A browser cannot read the problem's folder again. After a change, press Reload on its Task tab.";

export default function ClassPage() {
  const { requests, experiment, problems } = useControls();
  const { problem, seed, files, work, report, failure } = useClass();
  const gradable = Object.values(requests).filter((request) => problemOf(request).kernel);
  const keys = gradable.map(problemKey);
  const isPacked = (each: string) => isFromPack(requests[each]?.problem, problems[each]);
  const titles = numbered(
    gradable.map(
      (request) =>
        problemOf(request).title + (isPacked(problemKey(request)) ? ' (packed file)' : ''),
    ),
  );
  const key =
    [problem, experiment].find((each) => each && keys.includes(each)) ?? keys[0] ?? experiment;

  function onDrop(event: DragEvent): void {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    attempt(() => gradeDropped(key, event.dataTransfer));
  }

  const actions = work ? (
    <Button onClick={() => work.stop.abort()}>Stop</Button>
  ) : (
    <>
      <Button icon={Files} onClick={() => attempt(() => chooseAndGrade(key, 'files'))}>
        Choose files or a zip…
      </Button>
      <Button icon={FolderOpen} onClick={() => attempt(() => chooseAndGrade(key, 'folder'))}>
        Choose a folder…
      </Button>
    </>
  );
  return (
    <div className="class-page" data-takes-files onDrop={onDrop}>
      <Page
        title="Class"
        intro={isPacked(key) ? `${INTRO}.` : `${INTRO}, the hidden ones too.`}
        actions={actions}
      >
        <fieldset className="class-order" disabled={work !== undefined}>
          <label>
            <span className="muted">Problem</span>
            <Select
              label="Problem"
              value={key}
              options={keys.map((each, index) => [each, titles[index] ?? ''])}
              onChange={(chosen) => useClass.setState({ problem: chosen })}
            />
          </label>
          <label title="An earlier grading's seed gives its marks again">
            <span className="muted">Seed</span>
            <input
              type="text"
              value={seed}
              placeholder="A fresh one"
              onChange={({ target }) => useClass.setState({ seed: target.value })}
            />
          </label>
          {files && !work && (
            <Button
              look={report?.isComplete === false ? 'primary' : undefined}
              onClick={() => attempt(() => grade(key, files))}
            >
              {report?.isComplete === false ? 'Go on' : 'Grade again'}
            </Button>
          )}
        </fieldset>
        {isPacked(key) ? (
          <FindingNote finding={{ severity: 'warning', message: PACKED }} />
        ) : (
          !desktop && problems[key] && <p className="muted">{NOT_READ_AGAIN}</p>
        )}
        {work && (
          <Waiting>
            {work.total === 0
              ? 'Reading the files…'
              : `Graded ${count(Math.floor(work.done))} of ${plural(work.total, 'submission')}…`}
            <progress aria-label="Progress" max={work.total || 1} value={work.done} />
          </Waiting>
        )}
        {failure && report && (
          <FindingNote
            finding={{
              severity: 'error',
              message: `Nothing was graded, so these are the earlier marks. ${failure}`,
            }}
          />
        )}
        {failure && !report && (
          <Empty icon={CircleX} title="Nothing was graded">
            {failure}
          </Empty>
        )}
        {!work && !report && !failure && (
          <Empty icon={GraduationCap} title="Mark what a class has handed in">
            Choose the problem, and then drop the download from Moodle, Canvas or GitHub Classroom
            here. A problem of your own is on the list once you have opened its folder. No GPU is
            needed.
          </Empty>
        )}
        {report && !work && <ClassResults report={report} />}
      </Page>
    </div>
  );
}
