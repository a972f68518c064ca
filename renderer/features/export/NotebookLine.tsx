import { NOTEBOOK_EXTENSION, notebookFor, type NotebookTask } from '#common/views/exports/notebook';
import { lab } from '../../bridge';
import { Line } from './Line';
import { Save } from './Save';

export const NotebookLine = ({ name, task }: { name: string; task: () => NotebookTask }) => (
  <Line label="Colab">
    <Save
      name={name}
      extension={NOTEBOOK_EXTENSION}
      make={async () => notebookFor(task(), await lab.notebookEngine())}
    >
      Notebook
    </Save>
    <span className="muted">Runs this on a GPU of Google's, and downloads a snapshot.</span>
  </Line>
);
