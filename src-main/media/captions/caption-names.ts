/** People name caption tables anything, so only a file's content tells. These are the kinds of file worth a look. */
export const mayHoldCaptions = (name: string): boolean => /\.(csv|tsv|tab|txt|token|json|jsonl|ndjson)$/i.test(name);
