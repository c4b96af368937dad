/**
 * The libraries that stay out of the bundles, by the service that loads them. The root package depends on each.
 * sharp is native code. libheif-js is under the LGPL, so whoever runs Penstock must be able to replace it.
 */
export const EXTERNALS = { "thumbnail-worker": ["sharp", "libheif-js"] };
