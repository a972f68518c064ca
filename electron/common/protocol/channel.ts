/** The one IPC channel, and the name under which the preload script offers it. */
export const CHANNEL = 'warpscope';

export interface Bridge {
  send(message: unknown): void;
  listen(onMessage: (message: unknown) => void): void;
  /** Opens what was last dropped after all, though the page took it. Answers whether it could. */
  passOnDrop(): boolean;
}

/** The preload script alone sends on this: the paths of what the user has dropped. */
export const DROP_CHANNEL = 'warpscope-drop';

/** Finds a part of the page that has a use of its own for files. Dropped elsewhere, they are opened. */
export const TAKES_FILES = '[data-takes-files]';
