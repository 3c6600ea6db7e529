// htmlparser2 visits every character, though most of an email is inline styles that hold nothing for it. This overrides
// private methods, so the version is pinned and the test holds it against the library's own tokenizer.
import { QuoteType, Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { EverydayTags, endOfMatch } from "./everyday-tags.ts";

interface Internals {
  cbs: TokenizerCallbacks;
  buffer: string;
  /** Where the buffer starts in all that was written. */
  offset: number;
  index: number;
  /** Where the text that is yet to be reported starts. */
  sectionStart: number;
  running: boolean;
  decodeEntities: boolean;
  fastForwardTo(character: number): boolean;
  handleInAttributeValue(character: number, quote: number): void;
  stateText(character: number): void;
}

const SPACE = 0x20;
const DOUBLE_QUOTE = 0x22;
const AMPERSAND = 0x26;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;
const TEXT = /[^<&]*/y;
const TEXT_AND_ENTITIES = /[^<]*/y;
const DOUBLE_QUOTED = /[^"&]*/y;
const SINGLE_QUOTED = /[^'&]*/y;

class Leaping extends (Tokenizer as unknown as new (...given: unknown[]) => Internals) {
  private tags?: EverydayTags;

  override fastForwardTo(character: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(character), this.index - this.offset + 1);
    this.index = this.offset + (found < 0 ? this.buffer.length - 1 : found);
    return found >= 0;
  }

  override handleInAttributeValue(character: number, quote: number): void {
    // Without entities to look out for, the library calls `fastForwardTo` by itself.
    if (character === quote || character === AMPERSAND || !this.decodeEntities) {
      super.handleInAttributeValue(character, quote);
    } else {
      const run = quote === DOUBLE_QUOTE ? DOUBLE_QUOTED : SINGLE_QUOTED;
      this.index = this.offset + endOfMatch(run, this.buffer, this.index - this.offset) - 1;
    }
  }

  override stateText(character: number): void {
    if (this.offset === 0) this.readEverydayMarkup();
    else super.stateText(character);
  }

  /** Reads text and everyday tags for as long as they last, and leaves whatever comes then to the library. */
  private readEverydayMarkup(): void {
    const { buffer } = this;
    const text = this.decodeEntities ? TEXT : TEXT_AND_ENTITIES;
    this.tags ??= new EverydayTags(buffer);
    let position = this.index;
    while (this.running && position < buffer.length) {
      const character = buffer.charCodeAt(position);
      if (character !== LESS_THAN && !(character === AMPERSAND && this.decodeEntities)) {
        position = endOfMatch(text, buffer, position);
      } else if (character === LESS_THAN && this.readTag(this.tags, position)) {
        position = this.sectionStart;
      } else {
        this.index = position;
        super.stateText(character);
        return;
      }
    }
    this.index = position - 1;
  }

  private readTag(tags: EverydayTags, start: number): boolean {
    const { buffer, cbs } = this;
    const isClosing = buffer.charCodeAt(start + 1) === SLASH;
    if (!(isClosing ? tags.closesAt(start) : tags.opensAt(start))) return false;
    const last = tags.end - 1;
    if (start > this.sectionStart) cbs.ontext(this.sectionStart, start);
    this.sectionStart = tags.end;
    if (isClosing) {
      cbs.onclosetag(start + 2, last);
      return true;
    }
    cbs.onopentagname(start + 1, tags.nameEnd);
    this.readAttributes(tags.nameEnd, tags.attributesEnd);
    if (buffer.charCodeAt(last - 1) === SLASH) cbs.onselfclosingtag(last);
    else cbs.onopentagend(last);
    return true;
  }

  private readAttributes(start: number, end: number): void {
    const { buffer, cbs } = this;
    let position = start;
    while (position < end) {
      while (buffer.charCodeAt(position) <= SPACE) position++;
      const sign = buffer.indexOf("=", position);
      const quote = buffer.indexOf('"', sign + 2);
      cbs.onattribname(position, sign);
      cbs.onattribdata(sign + 2, quote);
      position = quote + 1;
      cbs.onattribend(QuoteType.Double, position);
    }
  }
}

/** It may leave out the layout attributes at the end of a tag, when they hold nothing but looks. */
export const LeapingTokenizer = Leaping as unknown as typeof Tokenizer;
