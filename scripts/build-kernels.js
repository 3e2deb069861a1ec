// Compiles each AssemblyScript file in kernels/ to WebAssembly, in dist/kernels/.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';

// Importing the compiler would bring AssemblyScript's global types into all our TypeScript.
const COMPILER = createRequire(import.meta.url).resolve('assemblyscript/bin/asc.js');
const OPTIONS = ['-O3', '--runtime', 'stub', '--noAssert', '--enable', 'simd,relaxed-simd'];

for (const file of readdirSync('kernels').filter((name) => name.endsWith('.ts'))) {
  const output = `dist/kernels/${basename(file, '.ts')}.wasm`;
  execFileSync(process.execPath, [COMPILER, `kernels/${file}`, '-o', output, ...OPTIONS], { stdio: 'inherit' });
}
