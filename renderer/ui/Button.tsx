import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet';
  small?: boolean;
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
}

export function Button({ look, small, icon: Icon, label, children, ...rest }: Props) {
  const className = ['button', look, small && 'small', !children && 'icon-only']
    .filter(Boolean)
    .join(' ');
  return (
    <button type="button" className={className} aria-label={label} title={label} {...rest}>
      {Icon && <Icon size={small ? 14 : 15} aria-hidden />}
      {children}
    </button>
  );
}
