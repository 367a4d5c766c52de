// The keyboard and the clipboard.

/** With Ctrl or Cmd: the clipboard's keys, and those for the browser's own tabs, windows, address and reload. */
const BROWSERS_KEYS = /^([cvxntwqrlhm`]|tab|pageup|pagedown)$/;
/** With Shift too: its developer tools. */
const TOOLS_KEYS = /^[ijk]$/;

/**
 * Keeps the browser from acting on the editor's shortcuts too, as when F5 would reload in place of Play.
 * @param {() => boolean} isEditing
 */
export function takeKeys(isEditing) {
  /** @param {KeyboardEvent} event */
  const isEditors = ({ key, code, ctrlKey, metaKey, altKey, shiftKey, target }) => {
    // A keyboard with another alphabet still has its shortcuts where the Latin letters would be.
    const name = (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
    if (/^f\d$/.test(name)) return true;
    if (ctrlKey || metaKey) return !altKey && !BROWSERS_KEYS.test(name) && !(shiftKey && TOOLS_KEYS.test(name));
    // In a field, Option types signs.
    return altKey && target instanceof HTMLCanvasElement;
  };
  addEventListener("keydown", (event) => isEditors(event) && isEditing() && event.preventDefault(), true);
  // Alt by itself would open the browser's menu after a drag with it.
  addEventListener("keyup", (event) => event.key === "Alt" && isEditing() && event.preventDefault(), true);
}

/**
 * @param {string} text
 * @param {Tell} tell
 */
export async function copy(text, tell) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP there is only the older way. It must wait until the editor's own event is over.
    await new Promise((resolve) => setTimeout(resolve));
    const [field, focused] = [document.createElement("textarea"), document.activeElement];
    field.value = text;
    document.body.append(field);
    field.focus();
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!isCopied) tell({ failed: "The browser would not let Topple copy that." });
  }
}

/** @param {Tell} tell */
export async function paste(tell) {
  try {
    tell({ pasted: await navigator.clipboard.readText() });
  } catch {
    tell({ failed: "The browser lets Topple paste only when you press the keys for it." });
  }
}
