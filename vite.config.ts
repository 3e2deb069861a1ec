import { globSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

// The oldest Electron that the shell is tested on is 25: Chrome 114 and Node 18, with no ES modules.
export default defineConfig({
  root: 'src-renderer',
  base: './',
  logLevel: 'warn',
  plugins: [svelte({ configFile: false })],
  // On a busy computer, `npm start` would open with a table of the plugins' times.
  build: { rolldownOptions: { checks: { bundlerTimings: false } } },
  builder: {
    async buildApp(builder) {
      for (const name of ['engine', 'client', 'shell']) await builder.build(builder.environments[name]!);
    },
  },
  environments: {
    // A command would spend a third of its time finding and linking modules. Workers stay beside those that start them.
    engine: {
      resolve: {
        noExternal: ['zod', 'hono', /^@hono\//, 'commander', /^@commander-js\//, 'p-limit', 'p-map', 'yocto-queue'],
      },
      build: {
        outDir: '../dist/cli',
        emptyOutDir: true,
        target: 'esnext',
        rolldownOptions: {
          input: globSync(['src-main/cli/{launch,main}.ts', 'src-main/**/*-worker.ts']),
          preserveEntrySignatures: 'strict',
          output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
        },
      },
    },
    client: {
      // The content security policy allows no data: addresses.
      build: { outDir: '../dist/renderer', emptyOutDir: true, target: 'chrome114', assetsInlineLimit: 0 },
    },
    shell: {
      // Electron 25 cannot require a package that is an ES module.
      resolve: { noExternal: true },
      build: {
        outDir: '../dist/shell',
        emptyOutDir: true,
        target: 'node18',
        rolldownOptions: {
          input: ['src-main/shell/main.ts', 'src-main/shell/preload.ts'],
          external: ['electron', ...builtinModules],
          output: { format: 'cjs', entryFileNames: '[name].cjs' },
        },
      },
    },
  },
});
