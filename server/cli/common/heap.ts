import { setFlagsFromString } from "node:v8";

/** For a command that streams many cases. Left to itself, V8 lets garbage pile up to several times what is in use. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=50");
}
