import type { OnnxGraph, Value } from './onnx-graph.ts';

export interface Tokens {
  /** [1, count, width]. */
  states: Value;
  count: number;
  /** How many patches each stands for, [1, count]. Undefined while that is one. */
  sizes?: Value;
}

/** What the choice goes by. */
interface Evidence {
  /** The last attention's keys at an RMS of 1, [1, count, width]. Tokens are alike if these are. */
  keys: Value;
  /** How much of the pooling head's attention each token would get if this were the last layer, [1, count]. */
  attention: Value;
}

const NEVER = 1e30;

/**
 * Keeps `kept` tokens, and averages each of the others into one that is like it, as in ToMe (Bolya et al., 2023).
 * Joining two costs their distance times their weights' product over their sum, as in Ward's clustering. The tokens
 * that go are those that are cheapest to join to a weightier one, so that of several alike one always stays.
 */
export function mergeTokens(graph: OnnxGraph, tokens: Tokens, evidence: Evidence, kept: number, width: number): Tokens {
  const { states, count, sizes = graph.constant(new Float32Array(count).fill(1), [1, count]) } = tokens;
  const { keys, attention } = evidence;
  const scalar = (value: number) => graph.constant(Float32Array.of(value));
  const asColumn = (row: Value) => graph.op('Reshape', [row, graph.integers(-1, 1)]);

  const weights = graph.op('Mul', [sizes, graph.op('Sqrt', [graph.op('Add', [attention, scalar(1 / NEVER)])])]);
  const lightness = graph.op('Reciprocal', [weights]);
  const rows = graph.op('Reshape', [keys, graph.integers(count, width)]);
  const distances = graph.op('Gemm', [rows, rows, scalar(1)], { transB: 1, alpha: { float: -1 / width } });
  const costs = graph.op('Div', [distances, graph.op('Add', [lightness, asColumn(lightness)])]);

  const isWeightier = graph.op('Greater', [weights, asColumn(weights)]);
  const barred = graph.op('Mul', [graph.toFloat(graph.op('Not', [isWeightier])), scalar(NEVER)]);
  const cheapest = graph.op('ReduceMin', [graph.op('Add', [costs, barred])], { axes: [1], keepdims: 0 });
  const [, keepers] = graph.opWithOutputs(2, 'TopK', [cheapest, graph.integers(kept)]);

  // A keeper is its own group's, even where it has a double. So no group is empty.
  const nearest = graph.op('ArgMin', [graph.op('Gather', [costs, keepers!], { axis: 1 })], { axis: 1, keepdims: 0 });
  const groups = graph.integers(...Array(kept).keys());
  const groupOf = graph.op('ScatterElements', [nearest, keepers!, groups]);
  const members = graph.toFloat(graph.op('Equal', [asColumn(groups), groupOf]));
  const weighted = graph.op('Mul', [members, weights]);
  const shares = graph.op('Div', [weighted, graph.op('ReduceSum', [weighted, graph.integers(1)])]);

  // An average is shorter than its parts, so it is stretched to their average length.
  const lengthsOf = (x: Value) => graph.op('Sqrt', [graph.op('ReduceSumSquare', [x], { axes: [-1] })]);
  const averages = graph.op('MatMul', [shares, states]);
  const stretch = graph.op('Div', [graph.op('MatMul', [shares, lengthsOf(states)]), lengthsOf(averages)]);
  return {
    states: graph.op('Mul', [averages, stretch]),
    count: kept,
    sizes: graph.op('Gemm', [sizes, members], { transB: 1 }),
  };
}
