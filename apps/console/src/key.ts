import { useSyncExternalStore } from "react";

// The key lasts as long as the tab. Open tabs pass it to new ones, so that a link can be opened beside them.

const STORED_AS = "penstock-key";

type Message = { is: "wanted" } | { is: "offered"; key: string } | { is: "signedOut" };

const tabs = new BroadcastChannel(STORED_AS);
const tell = (message: Message): void => tabs.postMessage(message);
const changes = new EventTarget();
const storedKey = (): string | null => sessionStorage.getItem(STORED_AS);

export function setKey(key: string | null): void {
  if (key) sessionStorage.setItem(STORED_AS, key);
  else sessionStorage.removeItem(STORED_AS);
  changes.dispatchEvent(new Event("change"));
}

export function signOut(): void {
  setKey(null);
  tell({ is: "signedOut" });
}

/** Takes the key from a sign-in link, and takes it out of the address bar. */
function takeFromLink(): void {
  if (!location.hash.startsWith("#key=")) return;
  // A key in Base64 has plus signs, which are not spaces here.
  const key = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("key");
  history.replaceState(null, "", `${location.pathname}#/`);
  setKey(key);
}

/** Call it before the router starts, which then never sees a key as a path. */
export function watchForKeys(): void {
  takeFromLink();
  addEventListener("popstate", takeFromLink);
  tabs.addEventListener("message", ({ data }: MessageEvent<Message>) => {
    const key = storedKey();
    if (data.is === "wanted" && key) tell({ is: "offered", key });
    if (data.is === "offered" && !key) setKey(data.key);
    if (data.is === "signedOut") setKey(null);
  });
  if (!storedKey()) tell({ is: "wanted" });
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}

export function useKey(): string | null {
  return useSyncExternalStore(subscribe, storedKey);
}
