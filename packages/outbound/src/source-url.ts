import { unescape as percentDecode } from "node:querystring";

/** Parses a catalogue's image link into the URL to request. Undefined if it is no http or https URL. */
export function parseSourceUrl(text: string): URL | undefined {
  const trimmed = text.trim();
  const url = parseHttpUrl(trimmed.startsWith("//") ? `https:${trimmed}` : trimmed);
  return url && directLink(url);
}

/** Parses a redirect's target. undici gives one character per byte; non-ASCII bytes are escaped, as in browsers. */
export function parseLocation(location: string, from: URL): URL | undefined {
  return parseHttpUrl(
    location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`),
    from,
  );
}

function parseHttpUrl(text: string, base?: URL): URL | undefined {
  const url = URL.parse(text, base?.href);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  // The parser leaves the `%` of `100% cotton.jpg` alone, and servers answer that with 400.
  url.pathname = url.pathname.replace(/%(?![0-9a-f]{2})/gi, "%25");
  return url;
}

/** Rewrites a Dropbox or Google Drive sharing link, which leads to a web page, to download the file itself. */
function directLink(url: URL): URL {
  if (/^(www\.)?dropbox\.com$/.test(url.hostname) && /^\/(s|sh|scl)\//.test(url.pathname)) {
    if (!url.searchParams.has("raw")) url.searchParams.set("dl", "1");
    return url;
  }
  const id = url.hostname === "drive.google.com" && driveFileId(url);
  if (!id) return url;
  const direct = new URL("https://drive.google.com/uc?export=download");
  direct.searchParams.set("id", id);
  const resourceKey = url.searchParams.get("resourcekey");
  if (resourceKey) direct.searchParams.set("resourcekey", resourceKey);
  return direct;
}

function driveFileId(url: URL): string | null | undefined {
  if (url.pathname === "/open") return url.searchParams.get("id");
  return /^\/file\/(?:u\/\d+\/)?d\/([\w-]+)/.exec(url.pathname)?.[1];
}

export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString("base64")}`;
}
