import { OUR_PRESET } from '../../src-main/hashing/ucgkanh/presets.ts';
import { indices, stackRows, unitLength } from '../../src-main/system/matrix.ts';
import { Random } from '../../src-main/system/random.ts';

/** Pairs of unit vectors around a few topics. A pair's two sides share its topic and some detail of its own. */
export function topicPairs({ count, topics = 4, width = 32, seed = 1 }) {
  const random = new Random(seed);
  const noise = () => new Float32Array(width).map(() => random.normal());
  const near = (centre, spread) => noise().map((value, index) => centre[index] + spread * value);
  const centres = indices(topics).map(noise);
  const topicOf = indices(count).map((index) => index % topics);
  const things = topicOf.map((topic) => near(centres[topic], 0.5));
  const side = () => stackRows(things.map((thing) => unitLength(near(thing, 0.2))));
  return { image: side(), text: side(), topicOf };
}

/** Our preset, cut down to train in a moment. */
export const SMALL = {
  ...OUR_PRESET,
  bits: 16,
  components: 0,
  clusterCounts: [4, 8],
  teacherWidth: 8,
  headWidth: 16,
  batchSize: 32,
  graphSize: 24,
  steps: 60,
};
