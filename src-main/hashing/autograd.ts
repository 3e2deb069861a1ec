import * as tf from '@tensorflow/tfjs';

// TF.js types every product as a tensor of any rank.
declare module '@tensorflow/tfjs-core/dist/tensor.js' {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a merged interface must repeat its parameters
  interface Tensor<R extends tf.Rank = tf.Rank> {
    matMul(b: tf.Tensor): tf.Tensor2D;
  }
}

// The wasm back end multiplies twenty times slower when matMul is given a transpose flag, as the built-in gradient
// does. This one transposes first. It is for products with no flags or broadcasting, the only kind that Hashlight uses.
const flipped = (x: tf.Tensor) => x.transpose(x.rank === 3 ? [0, 2, 1] : undefined);
tf.unregisterGradient(tf.BatchMatMul);
tf.registerGradient({
  kernelName: tf.BatchMatMul,
  inputsToSave: ['a', 'b'],
  gradFunc: (dy, [a, b]) => ({
    a: () => tf.matMul(dy as tf.Tensor, flipped(b!)),
    b: () => tf.matMul(flipped(a!), dy as tf.Tensor),
  }),
});

/** By way of the sigmoid, which the wasm back end does with SIMD, and ten times faster than its own tanh. */
export const tanh = (x: tf.Tensor2D): tf.Tensor2D => x.mul(2).sigmoid().mul(2).sub(1);

// The built-in gradient of a maximum finds its place by a comparison, which on wasm takes a third of a step.
tf.unregisterGradient(tf.Max);
tf.registerGradient({
  kernelName: tf.Max,
  inputsToSave: ['x'],
  outputsToSave: [true],
  gradFunc: (dy, [x, highest], attributes) => {
    const axes = tf.util.parseAxisParam((attributes as unknown as tf.MaxAttrs).reductionIndices, x!.shape);
    const shape = x!.shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
    return {
      x: () =>
        x!
          .sub(highest!.reshape(shape))
          .mul(1e30)
          .add(1)
          .relu()
          .mul((dy as tf.Tensor).reshape(shape)),
    };
  },
});

const signWithGradient = (gradFunc: (dy: tf.Tensor2D) => tf.Tensor2D) =>
  tf.customGrad<tf.Tensor2D>((x) => ({
    // A comparison with a scalar is ten times slower than this on wasm.
    value: (x as tf.Tensor2D).add(1e-20).mul(1e28).clipByValue(-1, 1) as tf.Tensor2D,
    gradFunc,
  }));

/** ±1, with sign(0) = +1. No gradient passes through it. */
export const sign = signWithGradient((dy) => tf.zerosLike(dy));

/** The same values, but the gradient passes as if nothing had been done. */
export const straightThroughSign = signWithGradient((dy) => dy.clone());

export { tf };
