// Unpacks the data that the engine wrote into the page.

/** Reads unsigned integers of seven bits a byte, low bits first. */
export class VarintReader {
  /**
   * @param {Uint8Array} bytes
   * @param {number} offset
   */
  constructor(bytes, offset) {
    this.bytes = bytes;
    this.offset = offset;
  }

  /** @returns {number} */
  next() {
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.offset++];
      number += (byte & 127) * scale;
      if (!(byte & 128)) return number;
    }
  }

  /** @param {number} count */
  numbers(count) {
    const numbers = new Uint32Array(count);
    for (let i = 0; i < count; i++) numbers[i] = this.next();
    return numbers;
  }

  /**
   * Numbers stored as differences, in which 0, 1, 2, 3 ... stand for 0, -1, 1, -2 ...
   * @param {number} count
   */
  differences(count) {
    const numbers = new Uint32Array(count);
    for (let i = 0, sum = 0; i < count; i++) {
      const zigzag = this.next();
      numbers[i] = sum += zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
    }
    return numbers;
  }
}

/**
 * @param {string} base64 zlib data: JSON, a zero byte, and the tables
 * @returns {Promise<{game: GameData, reader: VarintReader}>}
 */
export async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(0);
  const game = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return { game, reader: new VarintReader(bytes, end + 1) };
}
