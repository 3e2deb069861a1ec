import { resolve } from 'node:path';
import { Option } from '@commander-js/extra-typings';
import { z } from 'zod';
import { FEATURE_KINDS, METHODS, PRESETS } from '../../lab/plan.ts';
import { bitsSchema, queryTextSchema, seedSchema } from '../../search/options.ts';
import { backendOption, bitsOption, listOf, parsedBy, withSetting } from '../option-values.ts';
import { places, program } from '../program.ts';

const UNSUPERVISED = METHODS.filter((method) => method !== 'adversarial');

const withQuery = (text: string, queries: string[]) => [...queries, parsedBy(queryTextSchema)(text)];
const reportOption = () =>
  new Option('--report [file]', "write the HTML report (default: report.html in the run's folder)");

// The lab loads TF.js, which no other command should wait for.
const lab = () => import('../lab-actions.ts');

program
  .command('evaluate')
  .description("run the paper's evaluation on a data set")
  .argument('<dataset>', 'a captioned folder, a MAT file, or a release of MIRFlickr-25K, NUS-WIDE or COCO')
  .option('--method <names>', `any of ${METHODS.join(', ')}`, listOf(z.enum(METHODS)), UNSUPERVISED)
  .addOption(
    new Option('--features <name>', 'what embeds pictures and words').choices(FEATURE_KINDS).default('siglip' as const),
  )
  .option('--bits <lengths>', 'the code lengths', listOf(bitsSchema), [16, 32, 64, 128])
  .option('--seed <seeds>', 'with several, each figure is their mean', listOf(seedSchema), [0])
  .addOption(backendOption().default('auto' as const))
  .addOption(new Option('--preset <name>', "the trained methods' settings").choices(PRESETS).default('ours' as const))
  .option('--set <name=value>', 'change one setting; may be repeated', withSetting, {})
  .option('--ablations', "also run the paper's ablations")
  .option('--sweeps', "also vary λ, τ, L, K, α1 and α2, or the adversarial method's α and β")
  .option('--feature-model', "also measure the adversarial paper's feature model: R@K, accuracy and F1")
  .addOption(reportOption())
  .option('--all', "the ablations, the sweeps, the report, and the adversarial method's feature model")
  .option('--query <text>', "for the report's case study; may be repeated", withQuery, [])
  .option('--out <dir>', 'a new folder to keep the run in (default: one within the library)')
  .action(
    async (
      dataset,
      { method, features, featureModel, bits, seed, backend, preset, set, all, ablations, sweeps, report, query, out },
    ) => {
      const plan = { methods: method, bits, ablations: Boolean(ablations ?? all), sweeps: Boolean(sweeps ?? all) };
      const evaluation = {
        ...plan,
        dataset: resolve(dataset),
        features,
        featureModel: Boolean(featureModel ?? (all && method.includes('adversarial'))),
        preset,
        overrides: set,
        seeds: seed,
        backend,
        queries: query,
      };
      await (await lab()).evaluateDataset(places(), evaluation, { out, report: report ?? all });
    },
  );

program
  .command('case-study')
  .description('give the 30 images closest in Hamming distance to texts, from a kept evaluation run')
  .argument('<run>', "the run's folder")
  .argument('[query...]', "default: the paper's two", withQuery, [])
  .addOption(
    new Option('--method <name>', 'whose codes (default: the first of these in the run)').choices(
      METHODS.filter((method) => method !== 'exact'),
    ),
  )
  .addOption(bitsOption('the code length (default: the longest in the run)'))
  .option('--pictures', 'the queries are pictures, as files or as #N, and texts are found')
  .addOption(
    new Option('--rank <how>', 'hash: Hamming distance; exact: the cosine of the features')
      .choices(['hash', 'exact'] as const)
      .default('hash' as const),
  )
  .addOption(reportOption())
  .action(async (run, queries, options) => {
    await (await lab()).reopenCaseStudy(places(), run, queries, options);
  });
