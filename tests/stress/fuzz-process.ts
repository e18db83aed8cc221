import { fuzzParser, withPlace } from "./fuzzing.ts";
import { PARSERS } from "./parsers.ts";

const { location, only, ...options } = JSON.parse(process.argv[2]);

/** Resolves once the message has left, as one that is still queued during a hang would name the wrong input. */
function report(message) {
  const { user, system } = process.cpuUsage();
  return new Promise((resolve) => process.send({ ...message, seconds: (user + system) / 1e6 }, resolve));
}

await withPlace(location, async (place) => {
  for (const [name, { usesDatabase }] of Object.entries(PARSERS)) {
    if (!new RegExp(only).test(name) || (location && !usesDatabase)) continue;
    const onRound = (round) => report({ place: `${name}, round ${round}` });
    await report({ place: name, ...(await fuzzParser(name, place, { ...options, onRound })) });
  }
});
