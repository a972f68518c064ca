import { cppLanguage } from '@codemirror/lang-cpp';
import { classHighlighter, highlightCode } from '@lezer/highlight';
import { Copy, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { sidesOf } from '#common/views/manual/pages';
import { openText } from '../../app/programs/listing';
import { attempt, closeDialog, toast } from '../../stores/app';
import { Button } from '../../ui/Button';

const CPP = ['cpp', 'cuda'];
const SIGNS: Record<string, string> = { '-': 'mistake', '+': 'fix' };

/** No example has a comment or a string of several lines, so each line can be coloured alone. */
function coloured(line: string): ReactNode[] {
  const pieces: ReactNode[] = [];
  const add = (text: string, className: string) =>
    pieces.push(
      <span key={pieces.length} className={className}>
        {text}
      </span>,
    );
  highlightCode(line, cppLanguage.parser.parse(line), classHighlighter, add, () => undefined);
  return pieces;
}

function tryProgram(text: string): void {
  closeDialog();
  attempt(() => openText('example.cu', text));
}

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  toast('Copied.');
}

/** A finding's example is a `diff`, of which the mistake is what there is to try. */
export function CodeBlock({ language, text }: { language: string; text: string }) {
  const isDiff = language === 'diff';
  const toTry = isDiff ? sidesOf(text).mistake : text;
  const isCpp = CPP.includes(language) || (isDiff && toTry.startsWith('//'));
  const lineOf = (line: string, index: number) => {
    const [sign, code] = isDiff ? [line.slice(0, 2), line.slice(2)] : ['', line];
    return (
      <div key={index} className={SIGNS[sign.trim()]}>
        <span className="sign-of-line">{sign}</span>
        {isCpp ? coloured(code) : code}
        {'\n'}
      </div>
    );
  };
  return (
    <div className="code-block">
      <pre tabIndex={0}>{text.trimEnd().split('\n').map(lineOf)}</pre>
      {isDiff && (
        <p className="diff-key muted">
          {text.match(/^-/m)
            ? 'The red lines have the mistake, and the green ones replace them.'
            : 'The green lines are what was missing.'}
        </p>
      )}
      <div className="row">
        {isCpp && /^int main\(/m.test(toTry) && (
          <Button small icon={Play} title="Opens it as a program" onClick={() => tryProgram(toTry)}>
            Try it
          </Button>
        )}
        {language !== 'text' && (
          <Button
            small
            icon={Copy}
            label={isDiff ? 'Copy, with the mistake' : 'Copy'}
            onClick={() => attempt(() => copy(toTry))}
          />
        )}
      </div>
    </div>
  );
}
