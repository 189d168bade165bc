import { useQuery } from "@tanstack/react-query";
import { placesQuery } from "../backend/queries";

/** A path, written as `~/…` below the user's folder and in full in its tooltip. */
export function Path({ path }: { path: string }) {
  const folder = useQuery(placesQuery).data?.user_folder;
  const below = folder && path.startsWith(`${folder}/`);
  return <code title={path}>{below ? `~${path.slice(folder.length)}` : path}</code>;
}
