/** Why something cannot run on this machine, and how to get it. */
export interface Unavailability {
  code: string;
  reason: string;
  remedy?: string;
}

export const explain = ({ reason, remedy }: Unavailability): string =>
  remedy ? `${reason} ${remedy}` : reason;
