import { onTestFinished, TestRunner } from "vitest";

const afterFile = [];

export async function cleanUpAfterFile() {
  for (const work of afterFile.splice(0).reverse()) await work();
}

/** Runs `work` after the current test or, when called from `beforeAll`, after the file's last test. */
export function cleanUp(work) {
  if (TestRunner.getCurrentTest()) onTestFinished(work);
  else afterFile.push(work);
}
