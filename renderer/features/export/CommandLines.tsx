import { Copy } from 'lucide-react';
import { commandLine } from '#common/views/exports/command-line';
import { SOURCE_NAME } from '#common/compiling/compiler-input';
import type { Request, RunOptions } from '#common/model/request-schema';
import { saveAs } from '../../app/commands';
import { attempt, toast } from '../../stores/app';
import { Button } from '../../ui/Button';
import { Line } from './Line';

/** The command that repeats the run, and the file that it reads. */
export function CommandLines({ request, options }: { request: Request; options?: RunOptions }) {
  const { kernel, problem } = request;
  const command = commandLine(request, options);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(command);
    toast(`The command is on the clipboard.${kernel ? ` Save ${SOURCE_NAME} too.` : ''}`);
  }
  return (
    <>
      {kernel && (
        <Line label="Kernel">
          <Button onClick={() => attempt(() => saveAs(SOURCE_NAME, kernel.source))}>
            Save {SOURCE_NAME}
          </Button>
          <span className="muted">The command reads it from the folder that it runs in.</span>
        </Line>
      )}
      {problem && (
        <Line label="Problem">
          <span className="muted">The command expects its folder at ./{problem.name}.</span>
        </Line>
      )}
      <Line label="Command">
        <code>
          {command.split(' ').flatMap((word, index) => [<span key={index}>{word}</span>, ' '])}
        </code>
        <Button icon={Copy} label="Copy the command" onClick={() => attempt(copy)} />
      </Line>
    </>
  );
}
