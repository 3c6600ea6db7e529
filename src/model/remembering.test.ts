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

test("a remembered slice doesn't hold on to the text that it was cut from", () => {
  const same = remembering(200, (text) => text);
  const megabytes = () => process.memoryUsage.rss() / 2 ** 20;
  const before = megabytes();
  for (let index = 0; index < 100; index++) {
    const message = Buffer.alloc(4 * 2 ** 20, `${index},`).toString("latin1");
    same(message.slice(0, 100));
    if (index % 10 === 9) Bun.gc(true);
  }
  expect(megabytes() - before).toBeLessThan(200);
});
