// Controls, line separators and the marks that reorder text: all of them can forge a log line or steer a terminal.
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Escapes whatever a terminal would act on instead of showing. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Puts a user's text into a message. */
export function quote(text: string): string {
  return printable(JSON.stringify(text));
}
