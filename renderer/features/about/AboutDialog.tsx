import { APP } from '#common/protocol/session';
import { lab } from '../../bridge';
import { closeDialog } from '../../stores/app';
import { Dialog } from '../../ui/Dialog';
import { useLoaded } from '../../ui/hooks';
import './about.css';

const loadLicences = () => lab.licences();

export function AboutDialog() {
  const { value, problem } = useLoaded(loadLicences);
  const electron = /Electron\/(\S+)/.exec(navigator.userAgent)?.[1];
  return (
    <Dialog title={`About ${APP.name}`} onClose={closeDialog}>
      <div className="about">
        <img src="./icon.svg" alt="" width={44} height={44} />
        <p>
          <b>Version {APP.version}</b>
          {electron && `, on Electron ${electron}`}
          <br />
          <span className="muted">A lab for people who learn, teach or tune CUDA.</span>
        </p>
      </div>
      <pre className="licences" tabIndex={0} role="group" aria-label="Licences">
        {value ?? problem}
      </pre>
    </Dialog>
  );
}
