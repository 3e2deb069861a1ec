import { Tokenizer } from '@huggingface/tokenizers';
import { readModelJson } from './models.ts';

type Piece = [text: string, logChance: number];

interface Definition {
  added_tokens: unknown[];
  model: { vocab: Piece[]; unk_id: number };
}

/** What is used of the library's class, whose own declarations do not resolve under Node's rules. */
type Splitter = new (
  definition: Definition,
  config: unknown,
) => {
  normalizer: { normalize: (text: string) => string };
  tokenize: (text: string, options: { add_special_tokens: boolean }) => string[];
};

/** SentencePiece's mark for the start of a word, and the most characters that it puts in a piece. */
const [WORD_START, LONGEST_PIECE] = ['▁', 16];

/**
 * The library would index all 32,000 pieces first, which takes longer than loading the model. So each text gets a
 * tokeniser that has just the pieces which occur in it, and splits it in the same way.
 */
export function openTokenizer(folder: string) {
  const definition = readModelJson(folder, 'tokenizer.json') as Definition;
  const config = readModelJson(folder, 'tokenizer_config.json');
  const { vocab } = definition.model;
  const ids = new Map<string, number>();
  vocab.forEach(([piece], id) => ids.set(piece, id));

  const special = vocab.slice(0, definition.added_tokens.length);
  const knowing = (pieces: Piece[]) =>
    new (Tokenizer as Splitter)(
      { ...definition, model: { ...definition.model, vocab: [...special, ...pieces] } },
      config,
    );
  const { normalizer } = knowing([]);

  function piecesIn(text: string): Piece[] {
    const found = new Set([ids.get(WORD_START)]);
    for (const word of new Set(normalizer.normalize(text).split(' '))) {
      for (let start = 0; start < word.length; start++) {
        for (let end = start + 1; end <= Math.min(word.length, start + LONGEST_PIECE); end++) {
          const piece = word.slice(start, end);
          found.add(ids.get(piece)).add(ids.get(WORD_START + piece));
        }
      }
    }
    return [...found].flatMap((id) => (id === undefined || id < special.length ? [] : [vocab[id]!]));
  }

  const encode = (text: string): number[] =>
    knowing(piecesIn(text))
      .tokenize(text, { add_special_tokens: true })
      .map((piece) => ids.get(piece) ?? definition.model.unk_id);

  /** `rarityOf` gives how surprising a text is to the tokeniser, in nats. */
  return { encode, rarityOf: (text: string) => -encode(text).reduce((sum, id) => sum + vocab[id]![1], 0) };
}
