const wrap = (n: bigint) => BigInt.asUintN(64, n);
const rotate = (word: number, bits: number) => (word << bits) | (word >>> (32 - bits));

/** The four words of a xoshiro128** stream. They are plain data, so that a save can hold them. */
export type Stream = [number, number, number, number];

function utf8(text: string): number[] {
  const escaped = encodeURIComponent(text).match(/%..|./g) ?? [];
  return escaped.map((byte) =>
    byte.length > 1 ? parseInt(byte.slice(1), 16) : byte.charCodeAt(0),
  );
}

export function seedStream(seed: bigint, id: string): Stream {
  let hash = 0xcbf29ce484222325n;
  for (const byte of utf8(id)) hash = wrap((hash ^ BigInt(byte)) * 0x100000001b3n);

  let state = wrap(seed) ^ hash;
  const splitMix = (): [number, number] => {
    state = wrap(state + 0x9e3779b97f4a7c15n);
    let mixed = wrap((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    mixed ^= mixed >> 31n;
    return [Number(BigInt.asIntN(32, mixed)), Number(BigInt.asIntN(32, mixed >> 32n))];
  };
  return [...splitMix(), ...splitMix()];
}

/** Advances the stream, and gives a number from 0 up to but not including 1. */
export function drawFraction(stream: Stream): number {
  const draw = Math.imul(rotate(Math.imul(stream[1], 5), 7), 9) >>> 0;
  const shifted = stream[1] << 9;
  stream[2] ^= stream[0];
  stream[3] ^= stream[1];
  stream[1] ^= stream[2];
  stream[0] ^= stream[3];
  stream[2] ^= shifted;
  stream[3] = rotate(stream[3], 11);
  return draw / 2 ** 32;
}
