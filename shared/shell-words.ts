/** A text as one word of a command that the user is to copy, whatever it holds. */
export function shellWord(text: string): string {
  return /^[\w./@:+][\w./@:+-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
