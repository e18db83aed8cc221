import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Attachment } from "../../shared/datasets/attachment.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";

export function attachmentUrl(project: string, { hash }: Attachment): string {
  return `/api/projects/${encodeURIComponent(project)}/attachments/${hash}`;
}

export function downloadAttachment(project: string, { hash }: Attachment): Promise<Response> {
  return projectApi.attachments[":hash"].$get({ param: encoded({ project, hash }) });
}

export function uploadAttachment(project: string, file: File): Promise<Attachment> {
  const args = { param: encoded({ project }), query: { name: file.name } };
  const init = { body: file, headers: { "content-type": "application/octet-stream" } };
  return bodyOf(projectApi.attachments.$post(args, { init }));
}

export function useAttachmentText(project: string, attachment: Attachment): UseQueryResult<string> {
  return useQuery({
    queryKey: ["project", project, "attachment", attachment.hash],
    queryFn: async () => (await downloadAttachment(project, attachment)).text(),
    staleTime: Number.POSITIVE_INFINITY,
  });
}
