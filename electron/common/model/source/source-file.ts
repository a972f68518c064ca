export interface SourceFile {
  /** From the `native` folder. */
  path: string;
  text: string;
}
