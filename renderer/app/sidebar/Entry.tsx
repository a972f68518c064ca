import { X, type LucideIcon } from 'lucide-react';
import { type CommandId } from '#common/protocol/commands';
import { Button } from '../../ui/Button';
import { perform, shortcutOf } from '../commands';

interface Props {
  label: string;
  /** Without one, the label's initials tell it from its neighbours in a narrow sidebar. */
  icon?: LucideIcon;
  /** What hovering adds to the label. */
  hint?: string;
  current?: boolean;
  onChoose: () => void;
  onRemove?: () => void;
}

function initialsOf(label: string): string {
  const [first = '?', ...others] = label.replace(/\.\w+$/, '').match(/[\p{L}\p{N}]+/gu) ?? [];
  const [initial = '', next = ''] = first;
  const [last] = others.at(-1) ?? next;
  return initial.toUpperCase() + (last ?? '');
}

export function Entry({ label, icon: Icon, hint, current, onChoose, onRemove }: Props) {
  return (
    <div className="nav-entry">
      <button
        className="nav-item"
        aria-current={current ? 'page' : undefined}
        title={hint ? `${label} (${hint})` : label}
        onClick={onChoose}
      >
        {Icon ? (
          <Icon size={16} aria-hidden />
        ) : (
          <i className="initials" data-letters={initialsOf(label)} aria-hidden />
        )}
        <span className="clip">{label}</span>
      </button>
      {onRemove && (
        <Button look="quiet" small once icon={X} label={`Remove ${label}`} onClick={onRemove} />
      )}
    </div>
  );
}

export const CommandEntry = ({
  command,
  ...rest
}: { command: CommandId } & Pick<Props, 'label' | 'icon' | 'current'>) => (
  <Entry {...rest} hint={shortcutOf(command)} onChoose={() => perform(command)} />
);
