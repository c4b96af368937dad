export { adoptStore, checkStore, claimStore, MARKER_KEY, nestedStoreDetector, WrongStore } from "./marker.ts";
export {
  IMMUTABLE,
  type ListedObject,
  type ObjectStore,
  type ObjectToPut,
  type OpenObject,
  StorageError,
} from "./object-store.ts";
export { openStore } from "./open-store.ts";
export { StorageUrl } from "./storage-url.ts";
