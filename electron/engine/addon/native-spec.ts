import { problemOf } from '#common/model/problems/catalogue';
import type { Variant } from '#common/model/machine';
import type { Spec } from '#common/model/run';
import { isPlainKernel } from '#common/model/variants';
import type { Loadable } from './addon';

/** `native` are the addon's variants. A problem that has any also has a reference in native code. */
export function nativeSpec(spec: Spec, native: Variant[]): Loadable {
  const isTuned = !spec.problem && native.some(({ experiment }) => experiment === spec.experiment);
  return {
    ...spec,
    native: {
      experiment: isTuned ? spec.experiment : '',
      variant: isPlainKernel(spec) ? '' : spec.variant,
      layout: problemOf(spec).layout(spec.params),
    },
  };
}
