import { builtinModules } from 'node:module';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

// The oldest Electron that the shell is tested on is 25: Chrome 114 and Node 18, with no ES modules.
export default defineConfig({
  root: 'src-renderer',
  base: './',
  logLevel: 'warn',
  plugins: [svelte({ configFile: false })],
  builder: {
    async buildApp(builder) {
      for (const name of ['client', 'shell']) await builder.build(builder.environments[name]!);
    },
  },
  environments: {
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
