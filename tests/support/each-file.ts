import { afterAll, beforeEach } from "vitest";
import { cleanUpAfterFile } from "./cleanup.ts";

afterAll(cleanUpAfterFile);

// A block whose beforeAll opens a page must skip itself, as that comes first.
beforeEach(({ task, skip }) => {
  const needsBrowser = task.file.filepath.includes("/tests/browser/");
  skip(needsBrowser && !process.env.THUMBWHEEL_CHROMIUM, "no Chromium could be started");
});
