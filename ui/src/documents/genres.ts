import type { Genre, Sighting } from "../backend";
import { number } from "../ui/format";

export const GENRES: Record<Genre, string> = {
  fact_sheet: "Fact sheet",
  kid: "KID",
  final_terms: "Final terms",
  prospectus: "Prospectus",
  web_page: "Web page",
  other: "Document",
};

/** "KID, page 2". */
export const whereIs = ({ genre, page }: Sighting) =>
  page === null ? GENRES[genre] : `${GENRES[genre]}, page ${page}`;

/** "Page 3", "Pages 1, 2 and 5", or the first of many and how many more. */
export function namePages(pages: number[]): string {
  const named = pages.slice(0, 8).map(number);
  if (pages.length > named.length) named.push(`${number(pages.length - named.length)} more`);
  return `${pages.length === 1 ? "Page" : "Pages"} ${new Intl.ListFormat("en-GB").format(named)}`;
}
