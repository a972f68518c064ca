import { useEffect, useState } from 'react';
import { nameOf } from '#common/views/exports/file-name';
import { LONGEST_NAME, LONGEST_TEXT } from '#common/files/preset';
import { annotate, refreshAnnotations, saveAnnotations } from '../../app/saving/annotations';
import { excessOf, LimitedText } from '../../ui/LimitedText';
import type { AnySnapshot } from '#common/files/program-snapshot';

/** Two rows of a form, for the result on show. Each key counts at once, so no blur can be missed. */
export function TitleAndNotes({ snapshot }: { snapshot: AnySnapshot }) {
  const [tooLong, setTooLong] = useState<{ title?: string; notes?: string }>({});
  useEffect(() => {
    refreshAnnotations();
    return saveAnnotations;
  }, []);

  const editing = (field: 'title' | 'notes', most: number) => ({
    most,
    value: tooLong[field] ?? snapshot[field] ?? '',
    onChange(text: string) {
      const fits = !excessOf(text, most);
      setTooLong({ ...tooLong, [field]: fits ? undefined : text });
      if (fits) annotate({ [field]: text });
    },
  });
  return (
    <>
      <LimitedText
        label="Title"
        placeholder={nameOf({ ...snapshot, title: '' })}
        {...editing('title', LONGEST_NAME)}
      />
      <LimitedText label="Notes" rows={2} {...editing('notes', LONGEST_TEXT)} />
    </>
  );
}
