import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { acrossCrlf, applyEdits } from "./edit.ts";

test("edits carried over to a copy with CRLF change the same text", () => {
  const pieces = fc.array(fc.constantFrom("a", "b", "\n", "\r\n"), { size: "medium" });
  const spans = fc.array(fc.tuple(fc.nat(), fc.nat(5)), { maxLength: 5 });
  fc.assert(
    fc.property(pieces, spans, (list, drawn) => {
      const copy = list.join("");
      const text = copy.replaceAll("\r\n", "\n");
      const edits = drawn.map(([place, length]) => {
        const start = place % (text.length + 1);
        return { start, end: Math.min(text.length, start + length), text: "#" };
      });
      const edited = applyEdits(copy, acrossCrlf(edits, copy));
      expect(edited.replaceAll("\r\n", "\n")).toBe(applyEdits(text, edits));
    }),
    { numRuns: 1000 },
  );
});
