// The words and icons for what was found in a row's documents.

import {
  FileCheck,
  FileClock,
  FileDiff,
  FileMinus,
  FileQuestionMark,
  FileType,
  FileX,
} from "lucide-react";
import type { Evidence } from "../../backend";
import type { Look } from "../../ui/Mark";

const LOOKS: Record<Evidence["outcome"], Look> = {
  confirmed: { word: "Confirmed", tone: "good", icon: FileCheck },
  agrees: { word: "The document agrees", tone: "accent", icon: FileCheck },
  says_otherwise: { word: "The document says otherwise", tone: "bad", icon: FileDiff },
  printed_as_other: { word: "Printed as something else", tone: "bad", icon: FileType },
  weaker: { word: "Found, but weaker evidence", tone: "warn", icon: FileQuestionMark },
  not_found: { word: "Not found in its documents", tone: "bad", icon: FileX },
  no_document: { word: "No readable document", tone: "quiet", icon: FileMinus },
  reading: { word: "Reading its documents", tone: "quiet", icon: FileClock },
};

export const lookOf = ({ outcome }: Evidence) => LOOKS[outcome];
