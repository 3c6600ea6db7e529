import type { Finding } from "./rule.ts";
import { RULES } from "./rules.ts";

const LONGEST_REMEMBERED = 300;
const MOST_REMEMBERED = 4000;

/** Short texts in which no rule found anything. A site repeats its headers, labels and image URLs in every message. */
const plainTexts = new Set<string>();

function rememberAsPlain(text: string): void {
  if (plainTexts.size >= MOST_REMEMBERED) plainTexts.clear();
  // A copy, since a slice would keep the whole message that it was cut from in memory.
  plainTexts.add(` ${text}`.slice(1));
}

/** What all the rules find in a text. */
export function findingsOf(text: string): Finding[] {
  const isShort = text.length <= LONGEST_REMEMBERED;
  if (isShort && plainTexts.has(text)) return [];
  let findings: Finding[] = [];
  for (const rule of RULES) if (rule.clue.test(text)) findings = findings.concat(rule.find(text));
  if (isShort && findings.length === 0) rememberAsPlain(text);
  return findings;
}
