import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { measure } from "./measure.ts";

function row(_, index) {
  const question = `I was charged twice for order ${index}, and the second payment has not come back. What can I do?`;
  return `"${question}",Refund the second charge of order ${index},billing\n`;
}

/** `thumbwheel import cases` of a CSV file into a new database, beside the same with fewer cases. */
export function importCases({ cases, baselineCases }) {
  return ({ folder, entry }) => {
    function importOf(count) {
      const file = `${count}.csv`;
      writeFileSync(
        join(folder, file),
        `question,answer,topic\n${Array.from({ length: count }, row).join("")}`,
      );
      return async (round) => {
        const options = { cwd: folder, env: { THUMBWHEEL_DB: `${count}-round-${round}.db` } };
        const measured = await measure(
          [entry, "import", "cases", file, "--dataset", "bench", "--json"],
          options,
        );
        assert.equal(measured.result.json.added, count);
        return measured;
      };
    }
    return { thumbwheel: importOf(cases), baseline: importOf(baselineCases), stop() {} };
  };
}
