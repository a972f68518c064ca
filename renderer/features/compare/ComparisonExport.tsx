import { comparisonCsv, comparisonReport } from '#common/views/exports/comparison';
import { nameOf } from '#common/views/exports/file-name';
import type { Snapshot } from '#common/files/snapshot';
import { useWorkspace } from '../../stores/results';
import { Line } from '../export/Line';
import { Save } from '../export/Save';

/** A line of the export dialog, for as long as there is a baseline to compare with. */
export function ComparisonExport({ snapshot }: { snapshot: Snapshot }) {
  const { comparedWith } = useWorkspace();
  if (!comparedWith || comparedWith.createdAt === snapshot.createdAt) return null;
  const name = `comparison ${nameOf(snapshot)}`;
  return (
    <Line label="Comparison">
      <Save name={name} extension="html" make={() => comparisonReport(comparedWith, snapshot)}>
        HTML report
      </Save>
      <Save name={name} extension="csv" make={() => comparisonCsv(comparedWith, snapshot)}>
        CSV of the pairs
      </Save>
    </Line>
  );
}
