/** Big-endian numbers of a given number of bytes. */
export const words = (size, ...numbers) =>
  Buffer.concat(
    numbers.map((number) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntBE(number, 0, size);
      return bytes;
    }),
  );

export const joined = (...parts) =>
  Buffer.concat(parts.flat().map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)));

/** An ISO base media box. A type of 32 hexadecimal digits makes a `uuid` box. */
export function box(type, ...parts) {
  const content = joined(type.length === 4 ? type : ['uuid', Buffer.from(type, 'hex')], ...parts);
  return joined(words(4, content.length + 4), content);
}

export const fullBox = (type, ...parts) => box(type, words(4, 0), ...parts);

/** Values for `tiffFile`. A plain number is a short, a string is text, a Buffer is bytes, and an object is a directory. */
export const longs = (...numbers) => ({ type: 4, numbers });
export const fractions = (...values) => ({
  type: 10,
  numbers: values.flatMap((value) => [Math.round(value * 1e4), 1e4]),
});
export const byteValues = (...numbers) => ({ type: 1, numbers });
export const pointerTo = (content) => ({ content });

/** A TIFF structure with a chain of directories, each an object by tag. Offsets count from its start. */
export function tiffFile(chain, header = 'II*\0\x08\0\0\0') {
  const little = /^(II|\w.*\0II)/s.test(header);
  const pack = (size, ...numbers) =>
    joined(numbers.map((number) => (little ? words(size, number >>> 0).reverse() : words(size, number >>> 0))));
  const parts = [joined(header)];
  let end = header.length;
  const append = (bytes) => {
    const at = end;
    parts.push(bytes, Buffer.alloc(bytes.length % 2));
    end += bytes.length + (bytes.length % 2);
    return at;
  };
  const encode = (value) => {
    if (typeof value === 'string') return [2, value.length + 1, joined(value, '\0')];
    if (Buffer.isBuffer(value)) return [7, value.length, value];
    if (value.content) return [4, 1, pack(4, append(value.content))];
    if (value.type)
      return [
        value.type,
        value.numbers.length / (value.type === 10 ? 2 : 1),
        pack(value.type === 1 ? 1 : 4, ...value.numbers),
      ];
    const list = [value].flat();
    if (typeof list[0] === 'number') return [3, list.length, pack(2, ...list)];
    return [4, list.length, pack(4, ...list.map((child) => directory(child)))];
  };
  const directory = (tags, ...rest) => {
    const entries = Object.entries(tags).filter(([, value]) => value !== undefined);
    const table = Buffer.alloc(6 + 12 * entries.length);
    const at = append(table);
    const rows = entries.map(([tag, value]) => {
      const [type, count, bytes] = encode(value);
      return joined(
        pack(2, tag, type),
        pack(4, count),
        bytes.length > 4 ? pack(4, append(bytes)) : Buffer.concat([bytes], 4),
      );
    });
    joined(pack(2, entries.length), rows, pack(4, rest.length ? directory(...rest) : 0)).copy(table);
    return at;
  };
  directory(...chain);
  return Buffer.concat(parts);
}
