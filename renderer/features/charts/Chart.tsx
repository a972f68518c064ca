import type { EChartsType } from 'echarts/core';
import { useEffect, useRef } from 'react';
import { init } from '#common/views/charts/echarts';
import type { Datum, Figure } from '#common/views/charts/figure';
import { useTheme } from '../../stores/app';
import { useSize } from '../../ui/hooks';
import './charts.css';

export function Chart({ figure, onPick }: { figure: Figure; onPick?: (run: number) => void }) {
  const theme = useTheme();
  const [size, measure] = useSize();
  const holder = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>(undefined);

  useEffect(() => {
    const made = (chart.current = init(holder.current, null, { width: 1, height: 1 }));
    return () => made.dispose();
  }, []);

  useEffect(() => {
    if (size.width < 80 || size.height < 60) return;
    // A run sends many changes in a row, and only the last before each frame is drawn.
    const frame = requestAnimationFrame(() => {
      if (chart.current?.getWidth() !== size.width || chart.current.getHeight() !== size.height)
        chart.current?.resize(size);
      chart.current?.setOption(figure.draw({ theme, ...size }), { notMerge: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [figure, theme, size]);

  useEffect(() => {
    chart.current?.off('click').on('click', ({ data }) => {
      const run = (data as Datum | undefined)?.run;
      if (run !== undefined) onPick?.(run);
    });
  }, [onPick]);

  return (
    <div
      className="chart"
      ref={measure}
      role="img"
      aria-label={`${figure.title}. ${figure.caption}`}
    >
      <div ref={holder} />
    </div>
  );
}
