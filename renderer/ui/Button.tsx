import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet';
  small?: boolean;
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** For a button that goes when pressed: a double click must not reach the one that moves up. */
  once?: boolean;
}

export function Button({
  look,
  small,
  icon: Icon,
  label,
  once,
  onClick,
  children,
  ...rest
}: Props) {
  const className = ['button', look, small && 'small', !children && 'icon-only']
    .filter(Boolean)
    .join(' ');
  return (
    <button
      type="button"
      className={className}
      aria-label={label}
      title={label}
      onClick={(event) => (once && event.detail > 1) || onClick?.(event)}
      {...rest}
    >
      {Icon && <Icon size={small ? 14 : 15} aria-hidden />}
      {children}
    </button>
  );
}
