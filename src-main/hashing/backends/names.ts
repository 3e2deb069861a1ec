/** `native` is tfjs-node-gpu, on CUDA where there is a GPU for it. wasm comes last: it runs everywhere. */
export const BACKENDS = ['native', 'webgpu', 'wasm'] as const;

export type BackendName = (typeof BACKENDS)[number];

export const BACKEND_CHOICES = ['auto', ...BACKENDS] as const;

export type BackendChoice = (typeof BACKEND_CHOICES)[number];
