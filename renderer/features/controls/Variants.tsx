import { variantColour } from '#common/views/charts/theme';
import { CUSTOM } from '#common/model/source/own-kernel';
import { variantsFor } from '#common/planning/plan';
import { startOwnKernel, stopOwnKernel } from '../../app/own-kernel';
import { useApp, useTheme } from '../../stores/app';
import { changeRequest, useControls, useRequest } from '../../stores/controls';
import { variantsOf } from '#common/model/variants';

export function Variants() {
  const theme = useTheme();
  const request = useRequest();
  const all = useApp((state) => state.facilities?.variants);
  const cpuOnly = useControls((state) => state.options.device === 'cpu');
  if (!all) return null;

  const own = variantsOf(request, all);
  const usual = variantsFor({ ...request, variants: undefined }, all, cpuOnly).map(
    ({ name }) => name,
  );
  const chosen = request.variants ?? usual;
  function toggle(toggled: string): void {
    const variants = own
      .map(({ name }) => name)
      .filter((name) => chosen.includes(name) !== (name === toggled));
    if (toggled === CUSTOM && variants.includes(CUSTOM)) startOwnKernel();
    else if (toggled === CUSTOM)
      stopOwnKernel(request.variants && variants.length > 0 ? variants : undefined);
    else if (variants.length > 0)
      changeRequest({ variants: variants.join() === usual.join() ? undefined : variants });
  }

  return (
    <div className="variants">
      {own.map(({ name, summary }) => (
        <label key={name} title={summary}>
          <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
          <span className="swatch" style={{ background: variantColour(name, theme) }} />
          {name}
        </label>
      ))}
    </div>
  );
}
