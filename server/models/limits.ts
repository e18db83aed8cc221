import type { Place, Places } from "../db/places.ts";
import type { Provider } from "./providers.ts";

/** These belong to the process, so that they hold for every caller, wherever its provider was defined. */
let inForce: { places: Places; mostInFlight: Map<string, number> } | undefined;

/** From now on, no more than this many calls go to each address at once, from all processes together. */
export function holdProviderLimits(places: Places, mostInFlight: Map<string, number>): void {
  inForce = { places, mostInFlight };
}

/** Waits until the provider's limit allows another call. It gives nothing where there is no limit. */
export function placeAt({ baseUrl }: Provider, signal: AbortSignal): Promise<Place> | undefined {
  const most = inForce?.mostInFlight.get(baseUrl);
  return most === undefined ? undefined : inForce?.places.take(`calls to ${baseUrl}`, most, signal);
}
