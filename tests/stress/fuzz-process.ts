import { fuzzParser, withPlace } from "./fuzzing.ts";
import { PARSERS } from "./parsers.ts";

const { location, only, ...options } = JSON.parse(process.argv[2]);

function report(message) {
  const { user, system } = process.cpuUsage();
  process.send({ ...message, seconds: (user + system) / 1e6 });
}

await withPlace(location, async (place) => {
  for (const [name, { usesDatabase }] of Object.entries(PARSERS)) {
    if (!new RegExp(only).test(name) || (location && !usesDatabase)) continue;
    const onRound = (round) => report({ place: `${name}, round ${round}` });
    report({ place: name, ...(await fuzzParser(name, place, { ...options, onRound })) });
  }
});
