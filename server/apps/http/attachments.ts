import { describeAttachment } from "../../../shared/datasets/attachment.ts";
import type { CaseVariables } from "../../../shared/datasets/case.ts";
import { clip, textOf } from "../../../shared/values.ts";
import { attachmentsIn, TEXT_SHOWN } from "../attachments.ts";
import type { AppCall } from "../types.ts";

/** The variables for the request that is sent, where each attachment has its `data` in base64. */
export async function withData(variables: CaseVariables, call: AppCall): Promise<CaseVariables> {
  const attachments = attachmentsIn(variables).map(async (attachment) => ({
    ...attachment,
    data: (await call.attachments.bytesOf(attachment)).toString("base64"),
  }));
  return { ...variables, attachments: await Promise.all(attachments) };
}

/** The variables for the request that is stored, where a reference stands for the `data`. */
export function withReferences(variables: CaseVariables, { hasData }: { hasData: boolean }): CaseVariables {
  const attachments = attachmentsIn(variables).map((attachment) => ({
    ...attachment,
    text: attachment.text && clip(attachment.text, TEXT_SHOWN),
    ...(hasData && { data: `[${describeAttachment(attachment)}]` }),
  }));
  return { ...variables, attachments };
}

/** What a browser sends for a form with these fields, and a file input named `field`. */
export async function uploadForm(
  fields: object,
  field: string,
  variables: CaseVariables,
  call: AppCall,
): Promise<FormData> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, textOf(value));
  for (const attachment of attachmentsIn(variables)) {
    const bytes = new Uint8Array(await call.attachments.bytesOf(attachment));
    form.append(field, new Blob([bytes], { type: attachment.type }), attachment.name);
  }
  return form;
}
