import { afterAll } from "vitest";
import { cleanUpAfterFile } from "./cleanup.ts";

afterAll(cleanUpAfterFile);
