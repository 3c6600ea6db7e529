// One pass over the bytes each way. libqp takes several, which was a fifth of the time that a receipt costs.

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const HYPHEN = 0x2d;
const EQUALS = 0x3d;
const TILDE = 0x7e;
const HEX_DIGITS = "0123456789ABCDEF";
/** An escape that starts before this column, and the `=` of a soft line break, fit in a line of 76. */
const FULL_LINE = 73;

const HEX_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  HEX_DIGITS.indexOf(String.fromCharCode(byte).toUpperCase()),
);
const ESCAPES = Array.from({ length: 256 }, (_, byte) => `=${HEX_DIGITS[byte >> 4]}${HEX_DIGITS[byte & 15]}`);

function isPadded(content: string): boolean {
  return [" \r", " \n", "\t\r", "\t\n"].some((end) => content.includes(end)) || /[ \t]/.test(content.slice(-1));
}

/** A transport may pad the lines, so blanks at a line's end mean nothing. */
function unpadded(content: string): string {
  return isPadded(content) ? content.replace(/(?<![ \t])[ \t]+(?=[\r\n]|$)/g, "") : content;
}

function pastSoftBreaks(bytes: Uint8Array, start: number): number {
  let position = start;
  while (position < bytes.length && bytes[position] === EQUALS) {
    if (position + 1 === bytes.length) position += 1;
    else if (bytes[position + 1] === LF) position += 2;
    else if (bytes[position + 1] === CR && bytes[position + 2] === LF) position += 3;
    else break;
  }
  return position;
}

/** The content is a byte string. An `=` that starts no escape stands for itself. */
export function decodeQuotedPrintable(content: string): Buffer {
  const text = unpadded(content);
  const bytes = Buffer.from(text, "latin1");
  let length = 0;
  let position = 0;
  for (let sign = text.indexOf("="); sign >= 0; sign = text.indexOf("=", position)) {
    if (sign > position) bytes.copyWithin(length, position, sign);
    length += sign - position;
    position = pastSoftBreaks(bytes, sign);
    if (position > sign) continue;
    // Some senders wrap their lines in the middle of an escape.
    const first = pastSoftBreaks(bytes, sign + 1);
    const second = pastSoftBreaks(bytes, first + 1);
    const high = HEX_VALUES[bytes[first] ?? 0] ?? -1;
    const low = HEX_VALUES[bytes[second] ?? 0] ?? -1;
    const isEscape = high >= 0 && low >= 0;
    bytes[length++] = isEscape ? high * 16 + low : EQUALS;
    position = isEscape ? second + 1 : sign + 1;
  }
  bytes.copyWithin(length, position);
  return bytes.subarray(0, length + bytes.length - position);
}

/** A blank at the end of a line would be dropped, so it is left to be escaped. */
function endsInBlank(bytes: Uint8Array, end: number): boolean {
  const isBlank = bytes[end - 1] === SPACE || bytes[end - 1] === TAB;
  return isBlank && (end === bytes.length || bytes[end] === CR || bytes[end] === LF);
}

/** Copies what needs no escape, up to `end`, and gives the count. A loop this small is compiled almost at once. */
function copyPlain(bytes: Uint8Array, start: number, end: number, written: Uint8Array, at: number): number {
  let count = 0;
  for (; start + count < end; count++) {
    const byte = bytes[start + count] as number;
    if (byte === EQUALS || byte > TILDE || (byte < SPACE && byte !== TAB)) break;
    written[at + count] = byte;
  }
  return count > 0 && endsInBlank(bytes, start + count) ? count - 1 : count;
}

function lineBreakLength(bytes: Uint8Array, position: number): number {
  if (bytes[position] === LF) return 1;
  return bytes[position] === CR && bytes[position + 1] === LF ? 2 : 0;
}

function copyText(text: string, written: Uint8Array, at: number): number {
  for (let index = 0; index < text.length; index++) written[at + index] = text.charCodeAt(index);
  return text.length;
}

export function encodeQuotedPrintable(bytes: Uint8Array, lineEnd: string): string {
  // An escape takes three bytes, and the soft line breaks less than one more for each.
  const written = Buffer.allocUnsafe(4 * bytes.length);
  const softBreak = `=${lineEnd}`;
  let length = 0;
  let lineStart = 0;
  let position = 0;
  while (position < bytes.length) {
    const room = FULL_LINE - (length - lineStart);
    const hardBreak = lineBreakLength(bytes, position);
    if (hardBreak > 0 || room <= 0) {
      length += copyText(hardBreak > 0 ? lineEnd : softBreak, written, length);
      lineStart = length;
      position += hardBreak;
      continue;
    }
    const byte = bytes[position] ?? 0;
    const mayPassForBoundary = byte === HYPHEN && length === lineStart;
    const end = mayPassForBoundary ? position : Math.min(position + room, bytes.length);
    const plain = copyPlain(bytes, position, end, written, length);
    length += plain || copyText(ESCAPES[byte] ?? "", written, length);
    position += plain || 1;
  }
  return written.toString("latin1", 0, length);
}

function splitAtHardBreaks(content: string): string[] {
  const lines: string[] = [];
  let start = 0;
  for (let end = content.indexOf("\n"); end >= 0; end = content.indexOf("\n", end + 1)) {
    if (content.charCodeAt(content.charCodeAt(end - 1) === CR ? end - 2 : end - 1) === EQUALS) continue;
    lines.push(content.slice(start, end));
    start = end + 1;
  }
  lines.push(content.slice(start));
  return lines;
}

/**
 * Encodes `now` in UTF-8, given the `content` that decodes to `was`. Lines that are the same in both stay as they were
 * written, which for a receipt with one masked link is all but one.
 */
export function reencodeQuotedPrintable(content: string, was: string, now: string, lineEnd: string): string {
  const encode = (text: string) => encodeQuotedPrintable(Buffer.from(text), lineEnd);
  const [written, before, after] = [splitAtHardBreaks(content), was.split("\n"), now.split("\n")];
  // With these a soft line break could pass for a hard one, and make up for a line end that is written as an escape.
  const isUnclear = isPadded(content) || content.includes("\r\r");
  if (isUnclear || written.length !== before.length || after.length !== before.length) return encode(now);
  const encodeLine = (line: string) => (line.endsWith("\r") ? `${encode(line.slice(0, -1))}\r` : encode(line));
  return after.map((line, index) => (line === before[index] ? written[index] : encodeLine(line))).join("\n");
}
