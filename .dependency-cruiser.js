// From the ways in down to the ground. A folder may import only from those after it.
const LAYERS = [
  'shell',
  'cli',
  'server',
  'engine',
  'search',
  'lab',
  'library',
  'hashing',
  'encoders',
  'media',
  'system',
];

const folders = (names) => `^src-main/(${names.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

export default {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) =>
      rule(`${layer}-imports-down`, folders([layer]), { path: folders(LAYERS.slice(0, index + 1)) }),
    ),
    rule('hashing-knows-only-matrices', folders(['hashing']), { path: folders(['encoders', 'media']) }),
    rule('no-add-ons-in-electron', folders(['shell']), {
      path: folders(LAYERS.slice(1, -1)),
      pathNot: 'media/file-kinds',
    }),
    rule('engine-needs-no-window', '^src-main/', { path: '^src-renderer/' }),
    // A tree's component holds itself.
    rule('no-cycles', '^src-(?!.*Tree\\.svelte$)', { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
