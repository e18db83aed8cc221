export const MB = 1024 * 1024;

export const LIMITS = {
  requestBytes: 32 * MB,
  logBytes: 8 * MB,
  attachmentBytes: 25 * MB,
  importBytes: 500 * MB,
  importRows: 1_000_000,
  rowBytes: 32 * MB,
  jsonDepth: 100,
  pageSize: 1000,
  idLength: 128,
  runsInTrend: 200,
  runsInGrid: 12,
  logsInRequest: 50_000,
  reviewsInRequest: 10_000,
  feedbackBytes: 1 * MB,
  commentLength: 20_000,
  correctionLength: 200_000,
  powerUsers: 10_000,
} as const;
