const MOST_CHARACTERS = 256 * 1024;
/** What an entry costs beyond its text. */
const ENTRY_CHARACTERS = 64;

/**
 * Wraps a pure function so that it answers from memory for a text of up to `longest` characters that it saw lately.
 * A site repeats its headers, labels and image URLs in every message. Callers share an answer, and must not change it.
 */
export function remembering<Answer>(longest: number, work: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, { answer: Answer }>();
  let characters = 0;
  return (text) => {
    if (text.length > longest) return work(text);
    const known = answers.get(text);
    if (known) return known.answer;
    if (characters > MOST_CHARACTERS) {
      answers.clear();
      characters = 0;
    }
    // A slice would keep the whole message that it was cut from in memory. Joining and cutting makes no copy.
    const copy: string = JSON.parse(JSON.stringify(text));
    const answer = work(copy);
    answers.set(copy, { answer });
    characters += copy.length + ENTRY_CHARACTERS;
    return answer;
  };
}
