/** A copy, in the browser itself, of kernel text that the library has not taken yet. */
import {
  hasKernelText,
  settingsEditSchema,
  type SettingsEdit,
} from '#common/files/settings/settings-edit';

const PREFIX = 'unsaved:';
/** Tabs share the storage, so each has its own key. */
const KEY = PREFIX + crypto.randomUUID();
const FRAGMENT = '#unsaved=';

export function backUp(edit: SettingsEdit): void {
  try {
    if (hasKernelText(edit)) localStorage.setItem(KEY, JSON.stringify(edit));
    else localStorage.removeItem(KEY);
  } catch {
    // The storage is full or forbidden. A save that fails as well is reported.
  }
}

/** A page on another port has another storage, so the text travels in its address. */
export const fragmentFor = (edit: SettingsEdit): string =>
  hasKernelText(edit) ? FRAGMENT + encodeURIComponent(JSON.stringify(edit)) : '';

function editIn(json: () => string | null): SettingsEdit[] {
  try {
    return [settingsEditSchema.parse(JSON.parse(json() ?? ''))];
  } catch {
    return [];
  }
}

/** What earlier pages left unsaved. It is now for this page to save, and to back up. */
export function takeBackups(): SettingsEdit[] {
  const { hash } = location;
  const edits: SettingsEdit[] = [];
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
      edits.push(...editIn(() => localStorage.getItem(key)));
      localStorage.removeItem(key);
    }
  } catch {
    // Where the storage is forbidden, nothing was left in it.
  }
  if (!hash.startsWith(FRAGMENT)) return edits;
  history.replaceState(null, '', location.pathname);
  return [...edits, ...editIn(() => decodeURIComponent(hash.slice(FRAGMENT.length)))];
}
