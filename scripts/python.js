// Keeps a virtual environment for the Python SDK's tests. Run as a script, it lints and type-checks that SDK.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execute, ROOT } from "./tools.js";

export const PYTHON_SDK = join(ROOT, "sdk", "python");
export const NO_PYTHON =
  "Install Python 3.10 or later with its venv module, or name one in THUMBWHEEL_PYTHON.";

const VENV = join(PYTHON_SDK, ".venv");
const PYTHON = join(VENV, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");

export function findPython() {
  const probe = "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 10))";
  const names = process.env.THUMBWHEEL_PYTHON ? [process.env.THUMBWHEEL_PYTHON] : ["python3", "python"];
  return names.find((name) => spawnSync(name, ["-c", probe]).status === 0);
}

/** Gives the environment's interpreter. It is made again when what it should hold has changed. */
export async function preparePython(base) {
  const stamp = join(VENV, "made-from.txt");
  const lists = ["pyproject.toml", "requirements-dev.txt"].map((name) =>
    readFileSync(join(PYTHON_SDK, name)),
  );
  const wanted = [base, PYTHON_SDK, ...lists].join("\n");
  if (existsSync(PYTHON) && existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return PYTHON;
  console.error("Installing what the Python SDK's tests need into sdk/python/.venv.");
  await execute(base, ["-m", "venv", "--clear", VENV]);
  const install = ["install", "--quiet", "--disable-pip-version-check", "--no-compile"];
  await execute(PYTHON, ["-m", "pip", ...install, "-e", ".", "-r", "requirements-dev.txt"], {
    cwd: PYTHON_SDK,
  });
  writeFileSync(stamp, wanted);
  return PYTHON;
}

async function check() {
  const base = findPython();
  if (!base) throw new Error(`The Python SDK cannot be checked. ${NO_PYTHON}`);
  const python = await preparePython(base);
  for (const command of [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]])
    await execute(python, ["-m", ...command], { cwd: PYTHON_SDK });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await check().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
