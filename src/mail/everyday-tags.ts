// Finds the tags that nearly all mail consists of: lowercase, with double quotes and without entities.

/** They say only how an element looks, and most of an email's bytes are in them. */
export const LAYOUT_ATTRIBUTES: readonly string[] =
  "style class width height align valign bgcolor border cellpadding cellspacing role".split(" ");

/** Without one of these, a layout attribute neither loads nor hides anything. */
const MORE_THAN_LOOKS = /url\(|display|visibility/gi;
/** What is inside the elements named here is read by other rules. */
const OPENING = /<(?!iframe|noembed|noframes|plaintext|script|style|textarea|title|xmp)[a-z][a-z\d]*/y;
const CLOSING = /<\/[a-z][a-z\d]*>/y;
const LAYOUT_ATTRIBUTE = new RegExp(String.raw`[ \t\r\n]+(?:${LAYOUT_ATTRIBUTES.join("|")})="[^"&]*"`, "y");
const ATTRIBUTE = /[ \t\r\n]+[a-z-]+="[^"&]*"/y;
const TAG_END = /[ \t\r\n]*\/?>/y;
const GREATER_THAN = 0x3e;

/** Where a match that starts here ends, or -1. */
export function endOfMatch(sticky: RegExp, text: string, start: number): number {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : -1;
}

/** Asked from the start of a text towards its end. It describes the tag that it found last, and allocates nothing. */
export class EverydayTags {
  nameEnd = 0;
  /** Before the layout attributes that end the tag, when they hold nothing but looks. */
  attributesEnd = 0;
  /** Past the `>`. */
  end = 0;
  private nextMoreThanLooks = -1;

  constructor(private readonly html: string) {}

  closesAt(start: number): boolean {
    this.end = endOfMatch(CLOSING, this.html, start);
    return this.end >= 0;
  }

  opensAt(start: number): boolean {
    const { html } = this;
    let position = endOfMatch(OPENING, html, start);
    if (position < 0) return false;
    this.nameEnd = position;
    this.attributesEnd = position;
    while (html.charCodeAt(position) !== GREATER_THAN) {
      const layoutEnd = endOfMatch(LAYOUT_ATTRIBUTE, html, position);
      const next = layoutEnd < 0 ? endOfMatch(ATTRIBUTE, html, position) : layoutEnd;
      if (next < 0) break;
      if (layoutEnd < 0 || this.holdsMoreThanLooks(position, next)) this.attributesEnd = next;
      position = next;
    }
    this.end = html.charCodeAt(position) === GREATER_THAN ? position + 1 : endOfMatch(TAG_END, html, position);
    return this.end >= 0;
  }

  private holdsMoreThanLooks(start: number, end: number): boolean {
    if (this.nextMoreThanLooks < start) {
      MORE_THAN_LOOKS.lastIndex = start;
      this.nextMoreThanLooks = MORE_THAN_LOOKS.exec(this.html)?.index ?? this.html.length;
    }
    return this.nextMoreThanLooks < end;
  }
}
