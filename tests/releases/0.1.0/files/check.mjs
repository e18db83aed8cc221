export default ({ output }) => ({ passed: output.includes("4"), reason: "Looked for 4." });
