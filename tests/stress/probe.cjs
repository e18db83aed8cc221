// Loaded before a stressed program. It answers each message with what it uses, and writes that to descriptor 3 as it ends.
const { writeSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

function usage() {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  return { ...process.memoryUsage(), peak: maxRSS * 1024, seconds: (userCPUTime + systemCPUTime) / 1e6 };
}

if (isMainThread && process.channel) {
  process.on("message", () => {
    globalThis.gc();
    process.send(usage());
  });
  process.channel.unref();
  process.on("exit", () => writeSync(3, JSON.stringify(usage())));
}
