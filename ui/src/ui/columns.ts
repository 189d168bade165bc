// A column's name as people would say it.

import { capitalised } from "./format";

const WORD = /\p{Lu}{2,}s?(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}|\p{N}+/gu;
const INITIALS = /^(id|url|isin|cusip|sedol|lei|figi|ric|mic|cik|sku|vat)$/i;

/** "Inception date" for `InceptionDate` or `inception_date`. Initials keep their capitals. */
export function columnLabel(name: string): string {
  // Whoever wrote a space or a sign into the name meant it to be read as it is.
  if (!/^[\p{Lu}\p{Ll}\p{N}_]+$/u.test(name)) return name;
  const isShouted = name.includes("_") && name === name.toUpperCase();
  const spoken = (word: string) => {
    if (INITIALS.test(word)) return word.toUpperCase();
    return isShouted || !/^\p{Lu}{2}/u.test(word) ? word.toLowerCase() : word;
  };
  const words = name.match(WORD)?.map(spoken) ?? [name];
  return capitalised(words.join(" ")).replace("Chat GPT", "ChatGPT");
}
