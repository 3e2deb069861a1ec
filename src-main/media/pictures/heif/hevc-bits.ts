/** Reads the fields of an HEVC header. Past the end it throws. */
export class HevcBits {
  /** The unit's payload, without the 3 that is put into every run that would look like a start code. */
  readonly #bytes: Buffer;
  #at = 0;

  constructor(unit: Buffer) {
    const parts: Buffer[] = [];
    let from = 2;
    for (let at; (at = unit.indexOf('\0\0\x03', from)) >= 0; from = at + 3) parts.push(unit.subarray(from, at + 2));
    this.#bytes = Buffer.concat([...parts, unit.subarray(from)]);
  }

  flag(): boolean {
    return Boolean((this.#bytes.readUInt8(this.#at >>> 3) << (this.#at++ & 7)) & 0x80);
  }

  number(bits: number): number {
    let value = 0;
    while (bits-- > 0) value = 2 * value + Number(this.flag());
    return value;
  }

  /** Exp-Golomb. */
  unsigned(): number {
    let zeros = 0;
    while (!this.flag()) zeros++;
    return 2 ** zeros - 1 + this.number(zeros);
  }

  signed(): number {
    const code = this.unsigned();
    return code % 2 ? (code + 1) / 2 : -code / 2;
  }

  /** Passes over some bits, and then some Exp-Golomb codes. */
  skip(bits: number, codes = 0): void {
    this.number(bits);
    while (codes-- > 0) this.unsigned();
  }

  /** What follows a slice's header, less the zeros that may pad it. */
  rest(): Buffer {
    return this.#bytes.subarray((this.#at >>> 3) + 1, this.#bytes.findLastIndex(Boolean) + 1);
  }
}
