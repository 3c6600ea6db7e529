import { charsetFor, decodeTransfer, isEncoded, namesUtf8 } from "./decode.ts";
import { contentTypeLine, type Part } from "./split-mime.ts";

export interface Bodies {
  text?: string;
  html?: string;
}

const BODY_NAMES = new Map<string, keyof Bodies>([
  ["text/plain", "text"],
  ["text/html", "html"],
]);

const PARSER_OPTIONS = {
  keepCidLinks: true,
  skipImageLinks: true,
  skipTextToHtml: true,
  skipTextLinks: true,
  skipHtmlToText: true,
  checksumAlgo: false,
} as const;

/** Only what bears on the text: a charset that fits the bytes, and no files. */
function forParser(part: Part, next: Part | undefined): string {
  const { role, params, encoding, content } = part;
  if (role === "filler" || role === "file") return "";
  if (role === "delimiter") return next?.role === "file" ? "" : content;
  // Outside an alternative, mailparser pads the HTML for each text part and the text for each HTML part.
  if (role === "multipart") {
    return `Content-Type: multipart/alternative; boundary="${params.boundary?.replace(/["\\]/g, "\\$&")}"\n\n`;
  }
  const charset = namesUtf8(params.charset) ? "utf-8" : charsetFor(decodeTransfer(content, encoding), params.charset);
  const transfer = isEncoded(encoding) ? `Content-Transfer-Encoding: ${encoding}\n` : "";
  const flow = { format: params.format ?? "fixed", delsp: params.delsp ?? "no" };
  return `${contentTypeLine({ ...part, params: flow }, charset)}\n${transfer}\n${content}`;
}

/** Nearly all mail: one text part, one HTML part or both, in UTF-8. mailparser takes ten times as long to agree. */
function plainBodies(texts: readonly Part[]): Bodies | undefined {
  const bodies: Bodies = {};
  for (const { type, params, encoding, content } of texts) {
    const name = BODY_NAMES.get(type);
    if (!name || name in bodies || params.format) return undefined;
    const bytes = decodeTransfer(content.replaceAll("\r\r\n", "\r\n"), encoding);
    if (!namesUtf8(charsetFor(bytes, params.charset))) return undefined;
    bodies[name] = bytes.toString().replaceAll("\r\n", "\n") || undefined;
  }
  return { text: bodies.text, html: bodies.html };
}

/** The text and the HTML of a message whose parts are byte strings. */
export async function readBodies(parts: readonly Part[]): Promise<Bodies> {
  const texts = parts.filter(({ role }) => role === "text");
  const plain = plainBodies(texts);
  if (plain) return plain;
  const { simpleParser } = await import("mailparser");
  const slimmed = parts.map((part, index) => forParser(part, parts[index + 1])).join("");
  const source = Buffer.from(slimmed.replaceAll("\r\r\n", "\r\n"), "latin1");
  try {
    const { text, html } = await simpleParser(source, PARSER_OPTIONS);
    return { text: text || undefined, html: html || undefined };
  } catch {
    // It gives up on more than 1,000 parts, for one.
    return { text: texts.map(({ content, encoding }) => decodeTransfer(content, encoding).toString()).join("\n") };
  }
}
