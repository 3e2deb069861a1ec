/** A key with its modifiers, as in `Mod+Shift+a`. Mod is Ctrl, or ⌘. A sign such as `?` carries its own Shift. */
function keyOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isSign = /^[^\p{L} ]$/u.test(key);
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toLowerCase() : key;
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && !isSign && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

/** Runs the key's handler, if it has one and nothing nearer has used the key. */
export function onKeys(event: KeyboardEvent, handlers: Record<string, (() => unknown) | undefined>): void {
  const handler = handlers[keyOf(event)];
  if (!handler || event.defaultPrevented || event.isComposing) return;
  event.preventDefault();
  handler();
}

export const isTextField = (target: EventTarget | null): target is HTMLInputElement | HTMLTextAreaElement =>
  target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === 'text');
