export type Link = { url: string; host: string; rest: string };

/** A source that is a web address, split so that the host it really leads to can be shown first. */
export function linkOf(source: string): Link | undefined {
  if (!/^https?:\/\/\S+$/i.test(source)) return undefined;
  try {
    const { href, host, pathname, search, hash } = new URL(source);
    return { url: href, host, rest: (pathname + search + hash).replace(/^\/$/, "") };
  } catch {
    return undefined;
  }
}
