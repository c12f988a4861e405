/** Defined by the build. */
declare const RENEWAL_THREAD_SOURCE: string;

/** `thread/main.ts` with all that it imports. It is a string because an application's bundle has no file to load. */
export function threadSource(): string {
  return RENEWAL_THREAD_SOURCE;
}
