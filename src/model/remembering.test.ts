import { expect, mock, test } from "bun:test";
import { remembering } from "./remembering.ts";

test("a short text is worked on once, even when its answer is nothing, and a long one every time", () => {
  const work = mock((text) => (text === "a" ? undefined : text.length));
  const lengthOf = remembering(3, work);
  expect(["a", "abc", "a", "abc", "abcd", "abcd"].map(lengthOf)).toEqual([undefined, 3, undefined, 3, 4, 4]);
  expect(work.mock.calls.flat()).toEqual(["a", "abc", "abcd", "abcd"]);
});

test("memory is bounded: a text is forgotten after many others", () => {
  const work = mock((text) => text);
  const same = remembering(10, work);
  same("first");
  for (let index = 0; index < 10_000; index++) same(`${index}`);
  work.mockClear();
  expect(same("first")).toBe("first");
  expect(work).toHaveBeenCalledTimes(1);
});
