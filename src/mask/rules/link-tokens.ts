import { decodeAll, PERCENT_ESCAPES } from "../escapes.ts";
import { isBlank, looksLikeToken } from "../token-shape.ts";
import { type Finding, findAll, type Rule, secretIn } from "./rule.ts";

/** A URL or a bare path and query, from the first character that could lead to a token. */
const LINK = /[/?#&][^\s"<>\\]{4,}/g;
const PARAMETER = /(?:[?#&;]|&amp;)([\w.%[\]-]{1,100})=([^&#?]*)/g;
const TRAILING_PUNCTUATION = /[.,;:!)\]'*`]{1,8}$/;

const ACCOUNT_WORD =
  /reset|passw|verif|confirm|activat|magic|log-?_?in|sign-?_?(?:in|up)|auth(?!or)|invit|unlock|recover|token|otp\b|unsubscribe|opt-?in|action=rp\b|newaccount/i;
/** Names that hold a token only in a link to an account. */
const VAGUE_NAME = /^(?:key|code|hash|k|t|c|ticket|nonce)$/i;
const PUBLIC_NAME = /^(?:utm_|mc_)|id$|url|uri|redirect|return|next|email|user|login$|name|action|type|mode|page/i;

const CAMEL_CASE = /^[A-Z]?[a-z]{2,30}(?:[A-Z][a-z]{1,20}){0,4}$/;

export const queryTokens: Rule = {
  name: "secret query and fragment values",
  clue: /[?#&;][\w.%[\]-]{1,100}=/,
  find: (text) =>
    findAll(text, LINK, (link) => {
      const url = link[0].replace(TRAILING_PUNCTUATION, "");
      const isAccountLink = ACCOUNT_WORD.test(url);
      return findAll(url, PARAMETER, (parameter) => parameterSecret(parameter, link.index, isAccountLink));
    }),
};

function parameterSecret(match: RegExpExecArray, offset: number, isAccountLink: boolean): Finding | undefined {
  const [whole, writtenName = "", rest = ""] = match;
  // Markdown's `[url](url)` and Slack's `<url|words>` put more after the value.
  const value = rest.split(/[\])']|\|(?![A-Za-z\d]{20})/, 1)[0] ?? "";
  const name = decodeAll(writtenName, PERCENT_ESCAPES);
  const start = offset + match.index + whole.length - rest.length;
  if (isBlank(decodeAll(rest, PERCENT_ESCAPES))) return undefined;
  const kind = secretIn(name, value) ?? (isLinkToken(name, value, isAccountLink) ? { kind: "token" } : undefined);
  return kind && { ...kind, credential: kind.credential && !isAccountLink, value, start, end: start + value.length };
}

function isLinkToken(name: string, value: string, isAccountLink: boolean): boolean {
  if (isBlank(value)) return false;
  if (/^(?:signature|sig)$/i.test(name)) return true;
  if (!isAccountLink) return /^(?:key|code)$/i.test(name) && looksLikeToken(value);
  if (/^(?:key|code)$/i.test(name)) return looksLikeToken(value, 4);
  return VAGUE_NAME.test(name) ? looksLikeToken(value, 12) : !PUBLIC_NAME.test(name) && looksLikeToken(value, 20);
}

/** `/reset-password/<token>` and `/#/verify/1/<hash>`: any long segment after a word about accounts. */
export const pathTokens: Rule = {
  name: "tokens in a path",
  clue: ACCOUNT_WORD,
  find: (text) =>
    findAll(text, /\/[\w.~=:%#/-]{14,}/g, ({ 0: path, index }) => {
      // The host is no part of it: `auth.example.com` serves ordinary pages too.
      const pathStart = path.startsWith("//") ? path.indexOf("/", 2) : 0;
      if (pathStart < 0 || !ACCOUNT_WORD.test(path)) return undefined;
      let followsWord = false;
      return findAll(path.slice(pathStart), /[^/#]+/g, (segment) => {
        const value = segment[0].replace(TRAILING_PUNCTUATION, "");
        const start = index + pathStart + segment.index;
        if (followsWord && isPathToken(value)) return { kind: "token", value, start, end: start + value.length };
        followsWord ||= ACCOUNT_WORD.test(value) && !/order|booking/i.test(value);
        return undefined;
      });
    }),
};

function isPathToken(segment: string): boolean {
  const isName =
    CAMEL_CASE.test(segment) && (ACCOUNT_WORD.test(segment) || (segment.length < 16 && /[g-z]/.test(segment)));
  return looksLikeToken(segment, 12) && !isName && !segment.includes("%40");
}
