// The words and icons for what was found in a fund's documents.

import {
  FileCheck,
  FileClock,
  FileMinus,
  FileQuestionMark,
  FileX,
  type LucideIcon,
} from "lucide-react";
import type { Evidence, Genre } from "../../backend";
import type { Tone } from "../../ui/Notice";

type Look = { word: string; tone: Tone; icon: LucideIcon };

export const GENRES: Record<Genre, string> = {
  fact_sheet: "Fact sheet",
  kid: "KID",
  final_terms: "Final terms",
  prospectus: "Prospectus",
  web_page: "Web page",
  other: "Document",
};

export function lookOf(evidence: Evidence): Look {
  switch (evidence.result) {
    case "found":
      return evidence.doubt
        ? { word: "Found, but weaker evidence", tone: "warn", icon: FileQuestionMark }
        : { word: "Found in its own document", tone: "good", icon: FileCheck };
    case "not_found":
      return { word: "Not found in its documents", tone: "bad", icon: FileX };
    case "no_document":
      return { word: "No readable document", tone: "quiet", icon: FileMinus };
    case "reading":
      return { word: "Reading its documents", tone: "quiet", icon: FileClock };
  }
}
