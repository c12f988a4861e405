/** The database that a reply to `CLIENT INFO` names, if it names one. */
export function databaseIn(reply: unknown): string | undefined {
  return / db=(\d+)/.exec(String(reply))?.[1];
}
