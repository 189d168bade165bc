/** The version to offer after the highest: its last number, one up. */
export function nextVersion(highest: string): string {
  const [, before, digits, after] = highest.match(/^(.*?)(\d+)(\D*)$/) ?? [];
  if (!digits) return `${highest}.2`;
  return `${before}${String(BigInt(digits) + 1n).padStart(digits.length, "0")}${after}`;
}
