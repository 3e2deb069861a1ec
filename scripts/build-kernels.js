// Compiles each AssemblyScript file in kernels/ to WebAssembly, in dist/kernels/.
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import asc from 'assemblyscript/asc';

const OPTIONS = ['-O3', '--runtime', 'stub', '--noAssert', '--enable', 'simd,relaxed-simd'];

for (const file of readdirSync('kernels').filter((name) => name.endsWith('.ts'))) {
  const output = `dist/kernels/${basename(file, '.ts')}.wasm`;
  const { error } = await asc.main([`kernels/${file}`, '-o', output, ...OPTIONS], { stderr: process.stderr });
  if (error) throw error;
}
