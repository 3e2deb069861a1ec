/** Opens the system's dialog for a file. If that is cancelled, nothing follows. */
export function pickFile(onpick: (file: File) => unknown, accept = ''): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept });
  input.onchange = () => input.files?.[0] && onpick(input.files[0]);
  input.click();
}

/** Saves an answer byte for byte: reading it as text would drop the mark that tells Excel its encoding. */
export async function saveAs(name: string, request: Promise<{ blob: () => Promise<Blob> }>): Promise<void> {
  const href = URL.createObjectURL(await (await request).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
