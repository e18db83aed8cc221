export const DEFAULT_PORT = 4700;

/** Where `thumbwheel serve` listens when it is given no flag. */
export const DEFAULT_URL = `http://127.0.0.1:${DEFAULT_PORT}`;
