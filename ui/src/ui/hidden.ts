// Characters that cannot be seen, or that reorder their neighbours, so that a value would read as
// something it is not.

/** Controls and format characters, except line breaks, tabs and the joiner inside an emoji. */
const HIDDEN =
  /((?![\n\r\t]|\u200d\p{Extended_Pictographic})[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|\r(?!\n|$))/u;

export type Piece = { text: string; hidden: boolean };

/** Splits `text`, replacing each hidden character with its code, such as "U+202E". */
export function reveal(text: string): Piece[] {
  return text
    .split(HIDDEN)
    .map((part, i) => (i % 2 ? { text: code(part), hidden: true } : { text: part, hidden: false }))
    .filter((piece) => piece.text !== "");
}

const code = (char: string) =>
  `U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
