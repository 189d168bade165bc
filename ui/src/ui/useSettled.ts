import { useEffect, useState } from "react";

/** The text as it was when the typing last paused. */
export function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(settle, 150, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
