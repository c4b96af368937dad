export { adoptStore, checkStore, claimStore, MARKER_KEY, nestedStoreTest, WrongStore } from "./marker.ts";
export {
  IMMUTABLE,
  type ListedObject,
  type NewObject,
  type ObjectStore,
  StorageError,
} from "./object-store.ts";
export { openStore } from "./open-store.ts";
export { StorageUrl } from "./storage-url.ts";
