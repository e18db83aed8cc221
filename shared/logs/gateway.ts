import { z } from "zod";

export const gatewayStatusSchema = z
  .object({
    waiting: z.number().int().describe("Calls whose logs are still to be written."),
    lost: z.number().int().describe("Calls since the server started whose logs could not be written."),
    error: z.string().nullable().describe("Why logs cannot be stored now."),
  })
  .meta({ id: "GatewayStatus" });
export type GatewayStatus = z.infer<typeof gatewayStatusSchema>;
