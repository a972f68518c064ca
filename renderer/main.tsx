import './no-eval';
import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './styles/tokens.css';
import './styles/base.css';
import './styles/inputs.css';
import './styles/layout.css';
import './styles/small-windows.css';
import './styles/coding.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { start } from './app/start';

start();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
