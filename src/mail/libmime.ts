// Loaded at first use: its charset tables take 25 ms, and everyday mail in UTF-8 needs none of it.
import type Libmime from "libmime";
import type * as Charsets from "libmime/lib/charset.js";
import { once } from "../model/once.ts";

export const libmime = once((): typeof Libmime => require("libmime"));
export const charsets = once((): typeof Charsets => require("libmime/lib/charset.js"));
