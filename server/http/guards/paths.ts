export const FEEDBACK_PATH = /^\/api\/projects\/[^/]+\/feedback$/;
const SIGN_IN_PATH = /^\/api\/(session|invitations)(\/|$)/;

/** Such a body is read before the caller is known. */
export const isReadForStrangers = (path: string): boolean =>
  FEEDBACK_PATH.test(path) || SIGN_IN_PATH.test(path);

/** A file of cases streams to disk, under the larger limit of an import. */
export const UPLOAD_PATH = /^\/api\/projects\/[^/]+\/(uploads|cli\/uploads\/[^/]+)$/;

/** Such a body is a file, and not JSON. */
export const FILE_PATH =
  /^\/api\/projects\/[^/]+\/(uploads|attachments|knowledge\/documents|cli\/uploads\/[^/]+)$/;
