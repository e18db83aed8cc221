import { type Route, serve } from "../route.ts";
import { routes } from "../routing.ts";
import { callRoutes } from "./calls.ts";
import { modelRoutes } from "./models.ts";
import { traceRoute } from "./traces.ts";

/** The routes whose shapes are OpenAI's and OpenTelemetry's. */
export const v1 = routes();
for (const one of [...callRoutes, ...modelRoutes] as Route[]) serve(v1, one, "openai");
serve(v1, traceRoute, "logs");
