import { unescape as decodeUrl } from "node:querystring";
import type { ListObjectsV2CommandOutput as Answer } from "@aws-sdk/client-s3";
import { byBytes, isKey } from "./keys.ts";
import type { ListedObject } from "./object-store.ts";

/** Asks the server for a listing, and yields each answer. With a delimiter, the listing covers one level. */
type AskPages = (prefix: string, delimiter?: "/") => AsyncIterable<Answer>;

/** An object, or a folder whose key ends in "/". */
type Entry = ListedObject | { key: string };

/** Lists the objects below `root + prefix`, with keys that leave out `root`. */
export async function* listBucket(
  ask: AskPages,
  root: string,
  prefix: string,
): AsyncGenerator<ListedObject[]> {
  const keyIn = (answer: Answer, name: string): string =>
    (answer.EncodingType === "url" ? decodeUrl(name.replaceAll("+", " ")) : name).slice(root.length);
  const objectsOf = (answer: Answer): ListedObject[] =>
    (answer.Contents ?? [])
      .map(({ Key = "", Size = 0, LastModified = new Date() }) => ({
        key: keyIn(answer, Key),
        size: Size,
        modifiedAt: LastModified,
      }))
      // Cloud consoles write entries such as `tenant/` to show a folder. They are not objects.
      .filter(({ key }) => isKey(key));

  if (prefix !== "") {
    for await (const answer of ask(root + prefix)) {
      const page = objectsOf(answer);
      if (page.length > 0) yield page;
    }
    return;
  }

  // SeaweedFS sorts folders by name, so it lists `shop/` before `shop-eu/`. Only the tenants' folders can have such
  // names, so we sort the top level ourselves and then list each folder.
  const entries: Entry[] = [];
  for await (const answer of ask(root, "/")) {
    const folders = (answer.CommonPrefixes ?? []).map(({ Prefix = "" }) => ({
      key: keyIn(answer, Prefix),
    }));
    entries.push(...objectsOf(answer), ...folders.filter(({ key }) => isKey(key.slice(0, -1))));
  }
  for (const entry of entries.sort((a, b) => byBytes(a.key, b.key))) {
    if ("size" in entry) yield [entry];
    else yield* listBucket(ask, root, entry.key);
  }
}
