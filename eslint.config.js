import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['dist', 'release', 'test-results']),
  js.configs.recommended,
  ts.configs.recommendedTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    rules: {
      // The type checker does this better.
      'no-undef': 'off',
      '@typescript-eslint/no-unused-expressions': ['error', { allowTaggedTemplates: true }],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreUsingDeclarations: true },
      ],
    },
  },
  // Types that cross a component's markup are invisible to ESLint. svelte-check sees them.
  { files: ['**/*.svelte'], extends: [ts.configs.disableTypeChecked] },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  // In AssemblyScript an assertion converts a number, and the host sets what is exported with `let`.
  {
    files: ['kernels/**'],
    rules: { '@typescript-eslint/no-unnecessary-type-assertion': 'off', 'prefer-const': 'off' },
  },
  {
    files: ['test/**', 'bin/**', '*.config.js', 'vitest.config.ts', '.*.js'],
    extends: [ts.configs.disableTypeChecked],
  },
);
