import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useId, useState } from "react";
import type {
  ImportChoices,
  ImportOutcome,
  ImportPreview,
  ImportProgress,
} from "../../shared/datasets/dataset-import.ts";
import { LIMITS, MB } from "../../shared/limits.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { type About, refreshed } from "./datasets.ts";
import { sendingFile } from "./send-file.ts";

const uploadApi = projectApi.uploads[":upload"];
const PROGRESS_MS = 400;

export type Upload = { project: string; upload: string };

/** Sends a file, which the server keeps for as long as the caller shows it. `sent` goes from 0 to 1. */
export function useUpload(
  project: string,
  file: File,
): { upload?: Upload; error: Error | null; sent: number } {
  const [sent, setSent] = useState(0);
  const query = useQuery({
    queryKey: ["upload", useId()],
    async queryFn({ signal }): Promise<Upload> {
      if (file.size > LIMITS.importBytes) {
        throw new Error(
          `${file.name} is larger than the limit of ${LIMITS.importBytes / MB} MB. Split it into smaller files.`,
        );
      }
      const args = { param: encoded({ project }), query: { name: file.name } };
      const options = { fetch: sendingFile(file, setSent), init: { signal } };
      return { project, upload: (await bodyOf(projectApi.uploads.$post(args, options))).id };
    },
    staleTime: "static",
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const upload = query.data;
  useEffect(() => {
    // One that cannot be discarded now expires by itself.
    return () => void (upload && uploadApi.$delete({ param: encoded(upload) }).catch(() => {}));
  }, [upload]);
  return { upload, error: query.error, sent };
}

export function useImportPreview(
  upload: Upload | undefined,
  choices: ImportChoices,
): UseQueryResult<ImportPreview> {
  return useQuery({
    queryKey: ["upload", upload, "preview", choices],
    queryFn:
      upload && choices.dataset
        ? (): Promise<ImportPreview> =>
            bodyOf(uploadApi.preview.$post({ param: encoded(upload), json: choices }))
        : skipToken,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}

export function useImportProgress(upload: Upload): ImportProgress | undefined {
  return useQuery({
    queryKey: ["upload", upload, "progress"],
    queryFn: (): Promise<ImportProgress> => bodyOf(uploadApi.$get({ param: encoded(upload) })),
    refetchInterval: PROGRESS_MS,
    gcTime: 0,
  }).data;
}

export function importUpload(upload: Upload, json: ImportChoices & About): Promise<ImportOutcome> {
  return refreshed(upload.project, bodyOf(uploadApi.import.$post({ param: encoded(upload), json })));
}
