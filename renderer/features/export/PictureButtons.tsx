import { Copy } from 'lucide-react';
import { attempt, toast } from '../../stores/app';
import { Button } from '../../ui/Button';
import { pngOf } from './raster';
import { Save } from './Save';

export function PictureButtons({ name, svg }: { name: string; svg: () => string }) {
  const copy = async () => {
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': await pngOf(svg()) })]);
    toast('The chart is on the clipboard.');
  };
  return (
    <>
      <Save name={name} extension="svg" make={svg}>
        SVG
      </Save>
      <Save name={name} extension="png" make={() => pngOf(svg())}>
        PNG
      </Save>
      <Button icon={Copy} label="Copy the chart" onClick={() => attempt(copy)} />
    </>
  );
}
