import { expect, test } from "bun:test";
import { countStyling } from "./count-styling.ts";

test.each([
  ["inline declarations", '<p style="color:red;margin:0">a</p>', 2],
  ["the same in a sheet", "<style>p{color:red;margin:0}</style><p>a</p>", 2],
  ["a linked sheet", '<link rel="Stylesheet" href="a.css"><link rel="icon" href="a.png">', 1],
  ["presentational attributes", '<table border="0" bgcolor="#fff" id="a"></table>', 2],
  ["a colon in text", "<p>a: b</p>", 0],
])("%s", (_, html, count) => {
  expect(countStyling(html)).toBe(count);
});

test("counting stops once there is enough", () => {
  expect(countStyling('<p style="margin:0">a</p>'.repeat(100), 3)).toBe(3);
});
