import { type Handler, Parser } from "htmlparser2";
import { LIMITS } from "../model/limits.ts";

const PRESENTATIONAL = new Set("align background bgcolor border cellpadding color face".split(" "));

function declarationsIn(css: string): number {
  let count = 0;
  for (let colon = css.indexOf(":"); colon >= 0; colon = css.indexOf(":", colon + 1)) count++;
  return count;
}

function stylingOf(name: string, attributes: Record<string, string>): number {
  const sheets = name === "link" && attributes.rel?.toLowerCase() === "stylesheet" ? 1 : 0;
  let presentational = 0;
  for (const attribute in attributes) if (PRESENTATIONAL.has(attribute)) presentational++;
  return sheets + presentational + declarationsIn(attributes.style ?? "");
}

/** How many CSS declarations, style sheets and presentational attributes it has. Counting stops at `enough`. */
export function countStyling(html: string, enough = Number.POSITIVE_INFINITY): number {
  const open: string[] = [];
  let count = 0;
  const add = (more: number) => {
    count += more;
    if (count >= enough) parser.pause();
  };
  const handler: Partial<Handler> = {
    onopentag(name, attributes) {
      if (open.push(name) > LIMITS.htmlDepth) parser.pause();
      else add(stylingOf(name, attributes));
    },
    ontext: (text) => add(open.at(-1) === "style" ? declarationsIn(text) : 0),
    onclosetag: () => void open.pop(),
  };
  const parser = new Parser(handler);
  parser.end(html);
  return count;
}
