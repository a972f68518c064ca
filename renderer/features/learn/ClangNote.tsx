import { Copy, Wrench } from 'lucide-react';
import { clangCommand } from '#common/base/install-commands';
import { whyNoClang } from '#common/planning/availability';
import { attempt, toast, useApp } from '../../stores/app';
import { Button } from '../../ui/Button';
import './clang-note.css';

export const useLacksClang = (): boolean =>
  useApp(({ facilities }) => facilities !== undefined && whyNoClang(facilities) !== undefined);

/** Nothing, unless clang is missing. */
export function ClangNote() {
  const platform = useApp((state) => state.facilities?.system.platform);
  if (!useLacksClang() || !platform) return null;
  const command = clangCommand(platform);
  const copy = () => navigator.clipboard.writeText(command).then(() => toast('Copied.'));
  return (
    <div className="clang-note" role="note">
      <Wrench size={16} aria-hidden />
      <p>
        <b>To check your answers, Warpscope needs clang, a free compiler.</b> Run{' '}
        <code>{command}</code> in a terminal, and start Warpscope again. Until then you can read the
        lessons, and what you type is kept.
      </p>
      <Button small icon={Copy} onClick={() => attempt(copy)}>
        Copy the command
      </Button>
    </div>
  );
}
