/** A source may set its own launch, by expressions that only the compiler can work out. */
export const LAUNCH_CONSTANTS = [
  'BLOCK_X',
  'BLOCK_Y',
  'ITEMS_X',
  'ITEMS_Y',
  'SHARED_BYTES',
] as const;
export type LaunchConstant = (typeof LAUNCH_CONSTANTS)[number];
export type LaunchConstants = Partial<Record<LaunchConstant, number>>;
