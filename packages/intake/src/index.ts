export { setDocumentThreads } from "./extraction.ts";
export { isDocumentName, isImageFile } from "./file-kinds.ts";
export { InputError } from "./input-error.ts";
export { withUnlinkedFile } from "./paging/unlinked-file.ts";
export { previewFile } from "./preview.ts";
export { readDrafts } from "./read-drafts.ts";
export { readInput } from "./read-input.ts";
export type { FileDraft, Input } from "./reading.ts";
export { draftsFromRequest } from "./requests.ts";
