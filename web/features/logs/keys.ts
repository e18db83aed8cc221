/** For the list that `?` opens on the Logs tab. */
export const LOG_KEYS: Record<string, [action: string, ...keys: string[]][]> = {
  Move: [
    ["Open the next log", "J"],
    ["Open the previous log", "K"],
    ["Close the log", "Esc"],
  ],
  Look: [
    ["Search", "/"],
    ["Filter", "F"],
    ["Follow new logs, or stop", "L"],
    ["Show this list", "?"],
  ],
};
