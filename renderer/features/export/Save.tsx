import type { ReactNode } from 'react';
import { fileName } from '#common/views/exports/file-name';
import { saveAs } from '../../app/commands';
import { attempt } from '../../stores/app';
import { Button } from '../../ui/Button';

interface Props {
  /** Any words. The file's name is made of them. */
  name: string;
  extension: string;
  make: () => string | Promise<string | Blob>;
  children: ReactNode;
}

export function Save({ name, extension, make, children }: Props) {
  const save = async () => saveAs(fileName(name, extension), await make());
  return <Button onClick={() => attempt(save)}>{children}</Button>;
}
