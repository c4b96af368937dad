// A URL's user name is hidden with its password, since many services take a token as the name.

const MASK = "***@";

/** `user:password@` with a password that nobody escaped, which may hold a slash; or else all of the authority before an @. */
const USER_INFO = String.raw`(?:[^/?#@:[]*:(?!\d+[/?#])[^@]{0,255}|[^/?#]*)@(?:[^/?#]*@)?`;
/** In any URL in the text: a proxy's address may hold another. */
const IN_URL = new RegExp(`((?:^|:|https?)//)${USER_INFO}`, "gi");
/** At the start of what was meant as a URL, but has too few slashes or no scheme. */
const IN_MISTYPED_URL = /^(https?:(?:\/|\\*))?(?!https?:)[^\s/\\@:]+:(?![/\\])[^@]*@(?:[^/?#]*@)?/i;
/** In a rejected URL that was shortened before its @. */
const CUT_OFF = /(\/\/)[^/?#@:]*:[^/?#@]*…$/;

/** A source as it may be shown: `https://***@host/a.jpg`. It need not be a valid URL. */
export function maskCredentials(source: string): string {
  const whole = source.endsWith("…") ? source.replace(CUT_OFF, "$1***…") : source;
  if (!whole.includes("@")) return whole;
  return whole.replace(IN_URL, `$1${MASK}`).replace(IN_MISTYPED_URL, `$1${MASK}`);
}

/** An image's ref as it is recorded. It is masked if it is a URL, as when a catalogue's id column is its image column. */
export function maskRef(ref: string): string {
  return ref.includes("@") && /^(?:https?:|s?ftps?:)?\/\//i.test(ref)
    ? ref.replace(IN_URL, `$1${MASK}`)
    : ref;
}

/** Whether this URL is from Penstock's own answers, and so can no longer be fetched. */
export function isMasked(url: string): boolean {
  return url.includes(`//${MASK}`);
}
