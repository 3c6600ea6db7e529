import { expect, test } from "bun:test";
import * as fc from "fast-check";
import libqp from "libqp";
import { decodeQuotedPrintable, encodeQuotedPrintable, reencodeQuotedPrintable } from "./quoted-printable.ts";

const pieces = ["=", "=3D", "=c3", "=4", "F", "g", " ", "\t", "\r", "\n", "\r\n", "=\r\n", "--", "\xe9", "\xdf", "\0"];
const tricky = fc.array(fc.constantFrom(...pieces, "x".repeat(35)), { size: "medium" }).map((list) => list.join(""));

test("decodes anything as libqp does", () => {
  fc.assert(
    fc.property(tricky, (content) => {
      expect(decodeQuotedPrintable(content)).toEqual(libqp.decode(Buffer.from(content, "latin1")));
    }),
    { numRuns: 2000 },
  );
});

test("libqp reads back what is encoded, from short ASCII lines that can't pass for a boundary", () => {
  fc.assert(
    fc.property(tricky, fc.constantFrom("\n", "\r\n"), (text, lineEnd) => {
      const encoded = encodeQuotedPrintable(Buffer.from(text, "latin1"), lineEnd);
      expect(libqp.decode(encoded).toString("latin1")).toBe(text.replace(/\r?\n/g, lineEnd));
      for (const line of encoded.split(lineEnd)) expect(line).toMatch(/^(?!-)[\t -~]{0,76}$/);
    }),
    { numRuns: 2000 },
  );
});

test("a text encoded again reads back as changed, however it was written at first", () => {
  const written = fc.constantFrom(
    "=",
    "=3D",
    "=0A",
    "=0D",
    "=C3=A9",
    "=c3",
    "=4",
    " ",
    "\r",
    "\n",
    "\r\n",
    "=\r\n",
    "=\n",
    "a",
    "KEY",
  );
  const content = fc.array(written, { size: "medium" }).map((list) => list.join(""));
  const lines = (text) => text.replace(/\r+\n/g, "\n");
  fc.assert(
    fc.property(content, fc.constantFrom("•••••", "", "a\nb"), (first, mask) => {
      const was = decodeQuotedPrintable(first).toString();
      const now = was.replaceAll("KEY", mask);
      const again = reencodeQuotedPrintable(first, was, now, "\r\n");
      expect(lines(libqp.decode(again).toString())).toBe(lines(now));
    }),
    { numRuns: 3000 },
  );
});

test("only the lines that changed are encoded again", () => {
  const content = "caf=c3=a9 and=\r\n more\r\nkey=3Dabc\r\n=41 last";
  const was = decodeQuotedPrintable(content).toString();
  expect(reencodeQuotedPrintable(content, was, was.replace("abc", "•"), "\r\n")).toBe(
    "caf=c3=a9 and=\r\n more\r\nkey=3D=E2=80=A2\r\n=41 last",
  );
});
