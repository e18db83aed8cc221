/** For the list that `?` opens on the Inbox tab. */
export const INBOX_KEYS: Record<string, [action: string, ...keys: string[]][]> = {
  Decide: [
    ["Promote to a case", "P"],
    ["Confirm the promotion", "Ctrl+Enter"],
    ["Attach to an existing case", "A"],
    ["Dismiss", "D"],
    ["Bring back a dismissed one", "R"],
    ["Undo", "Z"],
  ],
  Move: [
    ["Next", "J"],
    ["Previous", "K"],
    ["Select, to decide on several at once", "X"],
    ["Select all, or none", "E"],
    ["Show this list", "?"],
  ],
};
