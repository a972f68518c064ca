import { Suspense } from 'react';
import { AboutDialog } from '../features/about/AboutDialog';
import { DevicePage } from '../features/device/DevicePage';
import { HistoryPage } from '../features/history/HistoryPage';
import { SavePresetDialog } from '../features/presets/PresetDialog';
import { PresetsPage } from '../features/presets/PresetsPage';
import { onDemand } from '../features/results/on-demand';
import { LoginDialog } from '../features/server/LoginDialog';
import { ServerDialog } from '../features/server/ServerDialog';
import { closeDialog, complain, useApp, type Page } from '../stores/app';
import { Boundary } from '../ui/Boundary';
import { Waiting } from '../ui/Empty';
import { CancelQuestion } from './CancelQuestion';
import { LabPage } from './LabPage';
import { Notices } from './Notices';
import { OpenedFiles } from './OpenedFiles';
import { Sidebar } from './sidebar/Sidebar';
import { StatusBar } from './StatusBar';
import { Toasts } from './Toasts';
import './app.css';
import { useHasCodePane } from './code-pane';

const ExportDialog = onDemand(() => import('../features/export/ExportDialog'));
const CoursePage = onDemand(() => import('../features/learn/CoursePage'));
const LessonPage = onDemand(() => import('../features/learn/LessonPage'));
const ManualDialog = onDemand(() => import('../features/manual/ManualDialog'));
const ClassPage = onDemand(() => import('../features/grading/ClassPage'));
const VerifyPage = onDemand(() => import('../features/verify/VerifyPage'));
const ProgramPage = onDemand(() => import('../features/programs/ProgramPage'));
const ProgramExport = onDemand(() => import('../features/programs/ProgramExport'));

const PAGES: Record<Page, React.ComponentType> = {
  course: CoursePage,
  lesson: LessonPage,
  lab: LabPage,
  program: ProgramPage,
  presets: PresetsPage,
  history: HistoryPage,
  class: ClassPage,
  verify: VerifyPage,
  device: DevicePage,
};

function closeFailedDialog(problem: string): void {
  closeDialog();
  complain(`The dialog could not be shown. ${problem}`);
}

export function App() {
  const page = useApp((state) => state.page);
  const dialog = useApp((state) => state.dialog);
  const hasCodePane = useHasCodePane();
  const Shown = PAGES[page];
  return (
    <div className="app" data-coding={page === 'lesson' || (page === 'lab' && hasCodePane)}>
      <Sidebar />
      <main>
        <Notices />
        {(page === 'lab' || page === 'program') && <OpenedFiles />}
        <Boundary key={page}>
          <Suspense fallback={<Waiting>Loading…</Waiting>}>
            <Shown />
          </Suspense>
        </Boundary>
      </main>
      <StatusBar />
      <Boundary key={dialog} onFailure={closeFailedDialog}>
        <Suspense>
          {dialog === 'export' && (page === 'program' ? <ProgramExport /> : <ExportDialog />)}
          {dialog === 'manual' && <ManualDialog />}
        </Suspense>
        {dialog === 'preset' && <SavePresetDialog />}
        {dialog === 'server' && <ServerDialog />}
        {dialog === 'about' && <AboutDialog />}
      </Boundary>
      <CancelQuestion />
      <LoginDialog />
      {!dialog && <Toasts />}
    </div>
  );
}
