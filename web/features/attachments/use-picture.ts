import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Attachment } from "../../../shared/datasets/attachment.ts";
import { PDF } from "../../../shared/datasets/attachment-types.ts";
import { attachmentUrl, downloadAttachment } from "../../api/attachments.ts";
import { useProject } from "../../paths.ts";

/** An image, or a page of a PDF. */
export interface Picture {
  /** Undefined until a PDF's page is drawn. */
  src: string | undefined;
  alt: string;
  pages: number;
  fault: string | undefined;
  onError: () => void;
}

/** A drawn page is large, so it is kept only long enough to scroll back to. */
const KEPT_MS = 60_000;

/** For a component that keeps to one attachment: while a page is drawn, the page before it stays. */
export function usePicture(attachment: Attachment, page: number, pixels: number): Picture {
  const project = useProject();
  const [isBroken, setBroken] = useState(false);
  const isPdf = attachment.type === PDF;
  const { data, error } = useQuery({
    queryKey: ["project", project, "attachment", attachment.hash, page, pixels],
    queryFn: async () => {
      const [{ drawPdfPage }, file] = await Promise.all([
        import("./draw-pdf.ts"),
        downloadAttachment(project, attachment),
      ]);
      return { ...(await drawPdfPage(await file.arrayBuffer(), page, pixels)), page };
    },
    enabled: isPdf,
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: KEPT_MS,
  });
  return {
    src: isPdf ? data?.src : attachmentUrl(project, attachment),
    alt: data ? `${attachment.name}, page ${data.page}` : attachment.name,
    pages: data?.pages ?? page,
    fault: isBroken ? "This image is damaged, or the server is not answering." : error?.message,
    onError: () => setBroken(true),
  };
}
