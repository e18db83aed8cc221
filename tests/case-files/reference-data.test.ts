import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openCaseFile } from "../../server/datasets/reading/source.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { drain } from "./support.ts";

const readReference = async (file, options) => drain(await openCaseFile(referencePath(file), options));
const jsonIn = (file) => JSON.parse(readFileSync(referencePath(file), "utf8"));

describeWithReferenceData("public files", () => {
  test("csv-spectrum's files give its JSON", async () => {
    const files = readdirSync(referencePath("csv-spectrum/csvs"));
    expect(files).toHaveLength(11);
    for (const file of files) {
      const { cases } = await readReference(`csv-spectrum/csvs/${file}`);
      const expected = jsonIn(`csv-spectrum/json/${file.replace(".csv", ".json")}`);
      expect(
        cases.map(({ columns }) => columns),
        file,
      ).toEqual(expected);
    }
  });

  test("BANKING77 has 40 queries for each of its 77 intents", async () => {
    const { cases, notes } = await readReference("banking77/test.csv", {
      input: "text",
      expected: "category",
    });
    const counts = jsonIn("banking77/categories.json").map(
      (intent) => cases.filter(({ expected }) => expected === intent).length,
    );
    expect(counts).toEqual(Array(77).fill(40));
    expect(new Set(cases.map(({ id }) => id)).size).toBe(3080);
    expect(cases.filter(({ input }) => input.includes("\n"))).toHaveLength(3);
    expect(notes).toEqual([]);
  });

  test("GSM8K's model solutions read unmodified", async () => {
    const { cases, names } = await readReference("gsm8k/example_model_solutions.jsonl");
    expect(names).toEqual({ input: "question", expected: "ground_truth" });
    expect(cases).toHaveLength(1319);
    expect(cases.filter(({ columns }) => columns["175b_verification"].is_correct)).toHaveLength(742);
  });

  const PEOPLE = "Name, Profession, Age, Has kids, Date of birth, Date of death";
  test.each([
    ["datasets", "mtcars", 32, "mpg, cyl, disp, hp, drat, wt, qsec, vs, am, gear, carb"],
    ["datasets", "chickwts", 71, "weight, feed"],
    ["datasets", "quakes", 1000, "lat, long, depth, mag, stations"],
    ["deaths", "arts", 10, PEOPLE],
    ["deaths", "other", 10, PEOPLE],
    ["type-me", "logical_coercion", 10, "maybe boolean?, description"],
    ["type-me", "numeric_coercion", 7, "maybe numeric?, explanation"],
    ["type-me", "date_coercion", 7, "maybe a datetime?, explanation"],
    ["type-me", "text_coercion", 6, "text, explanation"],
  ])("readxl's %s.xlsx, sheet %s", async (file, sheet, count, header) => {
    expect(await readReference(`xlsx/${file}.xlsx`, { sheet })).toMatchObject({
      count,
      columns: header.split(", "),
    });
  });

  test("readxl's formulas, and dates in both systems", async () => {
    const arts = await readReference("xlsx/deaths.xlsx", { sheet: "arts", input: "name", expected: "age" });
    expect(arts.count).toBe(10);
    expect(arts.cases[0]).toMatchObject({
      input: "David Bowie",
      expected: "69",
      columns: { "Date of birth": "1947-01-08" },
    });
    const dates = await readReference("xlsx/type-me.xlsx", { sheet: "date_coercion" });
    expect(dates.cases.map(({ columns }) => columns["maybe a datetime?"]).join("|")).toBe(
      "|2016-05-23|2016-04-28 11:30:00|TRUE|cabbage|4.3|39448",
    );
  });
});
