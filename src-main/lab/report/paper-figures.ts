import type { PaperDataset } from '../datasets/dataset.ts';

export const PAPER_BITS = [16, 32, 64, 128];

type Figures = Record<string, [imageToText: number[], textToImage: number[]]>;

/** mAP@50 in thousandths, from the paper's Tables 1 and 3, and its seconds at 128 bits, from Table 2. */
// prettier-ignore
export const PAPER_FIGURES: Record<PaperDataset, { pairs: number; trainSeconds: number; querySeconds: number; map: Figures }> = {
  mirflickr: {
    pairs: 20_015, trainSeconds: 215.62, querySeconds: 9.26,
    map: {
      UCGKANH:                        [[908, 922, 940, 948], [879, 896, 907, 914]],
      'base GCN':                     [[798, 821, 835, 842], [762, 784, 798, 806]],
      'without hypergraph':           [[859, 898, 932, 939], [837, 869, 876, 895]],
      'without GraphKAN':             [[856, 893, 928, 932], [817, 862, 883, 891]],
      'without contrastive learning': [[869, 896, 917, 928], [842, 865, 883, 891]],
      CIRH:                           [[901, 913, 929, 937], [867, 885, 900, 901]],
    },
  },
  nuswide: {
    pairs: 186_577, trainSeconds: 203.21, querySeconds: 88.53,
    map: {
      UCGKANH:                        [[818, 837, 857, 865], [792, 807, 815, 826]],
      'base GCN':                     [[721, 743, 756, 768], [695, 718, 731, 745]],
      'without hypergraph':           [[783, 817, 829, 845], [782, 793, 807, 819]],
      'without GraphKAN':             [[784, 812, 834, 843], [781, 793, 813, 818]],
      'without contrastive learning': [[782, 811, 829, 837], [771, 796, 805, 811]],
      CIRH:                           [[815, 836, 854, 862], [774, 803, 810, 817]],
    },
  },
  coco: {
    pairs: 123_287, trainSeconds: 268.48, querySeconds: 69.05,
    map: {
      UCGKANH:                        [[860, 919, 929, 946], [861, 917, 923, 949]],
      'base GCN':                     [[752, 789, 805, 819], [721, 765, 782, 798]],
      'without hypergraph':           [[845, 893, 913, 927], [839, 915, 927, 932]],
      'without GraphKAN':             [[831, 889, 914, 928], [841, 896, 927, 935]],
      'without contrastive learning': [[809, 872, 916, 923], [836, 871, 917, 929]],
      CIRH:                           [[797, 819, 830, 849], [811, 847, 872, 895]],
    },
  },
};
