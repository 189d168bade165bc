import { expect, test } from "vitest";
import { columnLabel } from "./columns";

test.each([
  ["InceptionDate", "Inception date"],
  ["inception_date", "Inception date"],
  ["INCEPTION_DATE", "Inception date"],
  ["ISIN", "ISIN"],
  ["FundUrl", "Fund URL"],
  ["AlbumId", "Album ID"],
  ["TERPercent", "TER percent"],
  ["ChatGPTResponse", "ChatGPT response"],
  ["RelatedETFs", "Related ETFs"],
  ["Address2", "Address 2"],
  ["ÖffnungsZeit", "Öffnungs zeit"],
  ["Fee (% p.a.)", "Fee (% p.a.)"],
  ["名前", "名前"],
  ["_", "_"],
])("%s reads as %s", (name, label) => expect(columnLabel(name)).toBe(label));
