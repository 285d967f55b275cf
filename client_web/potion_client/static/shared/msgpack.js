// The part of msgpack that the game speaks: everything but extension types.

export const MAX_DEPTH = 32;
export const MAX_BYTES = 1 << 20;
const TWO_TO_32 = 2 ** 32;

const toUtf8 = new TextEncoder();
const fromUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export class MsgpackError extends Error {}

/**
 * Keys whose value is `undefined` are left out.
 * @param {unknown} value
 */
export function encode(value) {
  /** @type {number[]} */
  const bytes = [];
  write(bytes, value, 0);
  if (bytes.length > MAX_BYTES) throw new MsgpackError("The message is too long");
  return new Uint8Array(bytes);
}

/** @param {number[]} bytes @param {unknown} value @param {number} depth */
function write(bytes, value, depth) {
  if (depth > MAX_DEPTH) throw new MsgpackError("The message is nested too deeply");
  if (value == null) bytes.push(0xc0);
  else if (typeof value === "boolean") bytes.push(value ? 0xc3 : 0xc2);
  else if (typeof value === "number") writeNumber(bytes, value);
  else if (typeof value === "string") {
    const text = toUtf8.encode(value);
    if (text.length < 32) bytes.push(0xa0 | text.length);
    else writeSized(bytes, 0xd9, text.length);
    for (const byte of text) bytes.push(byte);
  } else if (value instanceof Uint8Array) {
    writeSized(bytes, 0xc4, value.length);
    for (const byte of value) bytes.push(byte);
  } else if (Array.isArray(value)) {
    writeCount(bytes, 0x90, 0xdc, value.length);
    for (const item of value) write(bytes, item, depth + 1);
  } else if (typeof value === "object") {
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    writeCount(bytes, 0x80, 0xde, entries.length);
    for (const part of entries.flat()) write(bytes, part, depth + 1);
  } else throw new MsgpackError(`A ${typeof value} cannot be sent`);
}

/** @param {number[]} bytes @param {number} value */
function writeNumber(bytes, value) {
  if (!Number.isSafeInteger(value)) {
    const float = new DataView(new ArrayBuffer(8));
    float.setFloat64(0, value);
    bytes.push(0xcb, ...new Uint8Array(float.buffer));
  } else if (value >= -32 && value < 128) bytes.push(value & 0xff);
  else if (value > 0 && value < TWO_TO_32) writeSized(bytes, 0xcc, value);
  else if (value > 0) writeInteger(bytes, 0xcf, value, 8);
  else {
    const step = [2 ** 7, 2 ** 15, 2 ** 31, Infinity].findIndex((limit) => -value <= limit);
    writeInteger(bytes, 0xd0 + step, value, 1 << step);
  }
}

/** The shortest of three neighbouring forms, of 1, 2 and 4 bytes.
 * @param {number[]} bytes @param {number} firstTag @param {number} value */
function writeSized(bytes, firstTag, value) {
  const step = value < 0x100 ? 0 : value < 0x10000 ? 1 : 2;
  writeInteger(bytes, firstTag + step, value, 1 << step);
}

/** @param {number[]} bytes @param {number} shortTag @param {number} longTag @param {number} count */
function writeCount(bytes, shortTag, longTag, count) {
  if (count < 16) bytes.push(shortTag | count);
  else if (count < 0x10000) writeInteger(bytes, longTag, count, 2);
  else writeInteger(bytes, longTag + 1, count, 4);
}

/** @param {number[]} bytes @param {number} tag @param {number} value @param {number} size */
function writeInteger(bytes, tag, value, size) {
  bytes.push(tag);
  // Shifts stop at 32 bits; dividing does not, and flooring gives two's complement.
  for (let byte = size - 1; byte >= 0; byte--) bytes.push(Math.floor(value / 256 ** byte) & 0xff);
}

/**
 * Throws a MsgpackError, and nothing else, on bytes that are not exactly one value.
 * @param {Uint8Array} bytes
 * @returns {any}
 */
export function decode(bytes) {
  if (bytes.length > MAX_BYTES) throw new MsgpackError("The message is too long");
  const reader = new Reader(bytes);
  const value = reader.value(0);
  if (reader.at < bytes.length) throw new MsgpackError("Bytes follow the message");
  return value;
}

class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.at = 0;
  }

  /** Moves past `size` bytes and says where they begin. @param {number} size */
  take(size) {
    if (size > this.bytes.length - this.at) throw new MsgpackError("The message is cut short");
    this.at += size;
    return this.at - size;
  }

  /** @param {number} size */
  integer(size, signed = false) {
    const start = this.take(size);
    let value = signed ? this.data.getInt8(start) : this.bytes[start];
    for (let index = start + 1; index < this.at; index++) value = value * 256 + this.bytes[index];
    if (!Number.isSafeInteger(value)) throw new MsgpackError("An integer is past 2^53");
    return value;
  }

  /** @param {number} depth @returns {unknown} */
  value(depth) {
    if (depth > MAX_DEPTH) throw new MsgpackError("The message is nested too deeply");
    const tag = this.bytes[this.take(1)];
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.map(tag - 0x80, depth);
    if (tag < 0xa0) return this.array(tag - 0x90, depth);
    if (tag < 0xc0) return this.text(tag - 0xa0);
    if (tag >= 0xe0) return tag - 0x100;
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag >= 0xc4 && tag <= 0xc6) {
      return this.bytes.slice(this.take(this.integer(1 << (tag - 0xc4))), this.at);
    }
    if (tag === 0xca) return this.data.getFloat32(this.take(4));
    if (tag === 0xcb) return this.data.getFloat64(this.take(8));
    if (tag >= 0xcc && tag <= 0xcf) return this.integer(1 << (tag - 0xcc));
    if (tag >= 0xd0 && tag <= 0xd3) return this.integer(1 << (tag - 0xd0), true);
    if (tag >= 0xd9 && tag <= 0xdb) return this.text(this.integer(1 << (tag - 0xd9)));
    if (tag === 0xdc || tag === 0xdd) return this.array(this.integer(2 << (tag - 0xdc)), depth);
    if (tag === 0xde || tag === 0xdf) return this.map(this.integer(2 << (tag - 0xde)), depth);
    throw new MsgpackError(`Type 0x${tag.toString(16)} is not supported`);
  }

  /** @param {number} size */
  text(size) {
    const start = this.take(size);
    // Keys are short and ASCII, and a view has hundreds: a TextDecoder for each is slow on old tablets.
    if (size < 32) {
      let text = "";
      for (let index = start; index < this.at && this.bytes[index] < 0x80; index++) {
        text += String.fromCharCode(this.bytes[index]);
      }
      if (text.length === size) return text;
    }
    try {
      return fromUtf8.decode(this.bytes.subarray(start, this.at));
    } catch {
      throw new MsgpackError("A string is not UTF-8");
    }
  }

  /** Grows as it reads, so a false length costs nothing. @param {number} count @param {number} depth */
  array(count, depth) {
    const items = [];
    while (items.length < count) items.push(this.value(depth + 1));
    return items;
  }

  /** @param {number} count @param {number} depth */
  map(count, depth) {
    /** @type {Record<string, unknown>} */
    const map = {};
    for (let index = 0; index < count; index++) {
      const key = this.value(depth + 1);
      if (typeof key !== "string" || key === "__proto__") throw new MsgpackError("A key is not a name");
      map[key] = this.value(depth + 1);
    }
    return map;
  }
}
