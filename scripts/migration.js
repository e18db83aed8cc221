import { execFileSync } from "node:child_process";

const [name] = process.argv.slice(2);
if (!name) {
  console.error("Name the migration for what it does: npm run migration add_case_notes");
  process.exit(2);
}

for (const [dialect, kitName] of [
  ["sqlite", "sqlite"],
  ["postgres", "postgresql"],
]) {
  const flags = {
    dialect: kitName,
    schema: "migrations/schema.cjs",
    out: `migrations/${dialect}`,
    casing: "snake_case",
    name,
  };
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  execFileSync(process.execPath, ["node_modules/drizzle-kit/bin.cjs", "generate", ...args], {
    stdio: "inherit",
    env: { ...process.env, THUMBWHEEL_DIALECT: dialect },
  });
}
