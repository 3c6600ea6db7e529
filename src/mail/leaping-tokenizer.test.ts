import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { Tokenizer } from "htmlparser2";
import { LAYOUT_ATTRIBUTES } from "./everyday-tags.ts";
import { LeapingTokenizer } from "./leaping-tokenizer.ts";

const PIECES = `< > </ /> <p <a <br <style> </style> <script> </script> <title> </title> <textarea> </textarea> <!-- -->
  <![CDATA[ ]]> <!doctype <? ?> = =" =' " ' href style & &amp; &amp &#38; &#x26; &copy; ; é text`.split(/\s+/);
const NAMES = "p td h1 A svg iframe noembed noframes plaintext script style textarea title xmp strong".split(" ");
const VALUES = ["", "a", "a=b>c", "&amp;", "DISPLAY:none", "visibility:hidden", "background:url(a)"];

const attribute = fc
  .tuple(
    fc.constantFrom(" ", "\r\n\t", ""),
    fc.constantFrom("style", "class", "STYLE", "href", "data-a"),
    fc.constantFrom(...VALUES),
  )
  .map(([space, name, value]) => `${space}${name}="${value}"`);
const opening = fc
  .tuple(fc.constantFrom(...NAMES), fc.array(attribute, { maxLength: 3 }), fc.constantFrom(">", "/>", " >", " />", ""))
  .map(([name, attributes, end]) => `<${name}${attributes.join("")}${end}`);
const closing = fc.constantFrom(...NAMES).map((name) => `</${name}>`);
const piece = fc.oneof(fc.constantFrom(...PIECES, " ", "\n"), opening, closing);
const markup = fc.array(piece, { maxLength: 20, size: "max" }).map((list) => list.join(""));

function eventsOf(Kind, options, chunks) {
  const events = [];
  const recorder = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...given) =>
          void events.push([name, ...given]),
    },
  );
  const tokenizer = new Kind(options, recorder);
  for (const chunk of chunks) tokenizer.write(chunk);
  tokenizer.end();
  return events.filter(([name]) => name.startsWith("on"));
}

/** Drops the attributes that a tag ends in, for as long as they say only how it looks. */
function withoutLooks(events, html) {
  const kept = [];
  const endsInLooks = () => {
    const [name, value, end] = kept.slice(-3);
    if (name?.[0] !== "onattribname" || value?.[0] !== "onattribdata" || end?.[0] !== "onattribend") return false;
    const [written, content] = [name, value].map(([, from, to]) => html.slice(from, to));
    return LAYOUT_ATTRIBUTES.includes(written) && !/url\(|display|visibility/i.test(content);
  };
  for (const event of events) {
    if (event[0] === "onopentagend" || event[0] === "onselfclosingtag") while (endsInLooks()) kept.length -= 3;
    kept.push(event);
  }
  return kept;
}

test("finds what the library's own tokenizer finds, but for looks", () => {
  const options = fc.record({ xmlMode: fc.boolean(), decodeEntities: fc.boolean() });
  fc.assert(
    fc.property(options, fc.array(markup, { minLength: 1, maxLength: 3 }), (given, chunks) => {
      const [ours, theirs] = [LeapingTokenizer, Tokenizer].map((Kind) =>
        withoutLooks(eventsOf(Kind, given, chunks), chunks.join("")),
      );
      expect(ours).toEqual(theirs);
    }),
    { numRuns: 5000 },
  );
});
