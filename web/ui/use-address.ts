import { useSearchParams } from "react-router";

interface Address {
  /** A blank value counts as none. */
  text: (name: string) => string | undefined;
  oneOf: <Value extends string | number>(name: string, values: readonly Value[]) => Value | undefined;
  /** Sets the names that are given, drops those that are undefined, and keeps the rest. */
  change: (values: Record<string, string | number | undefined>, options?: { replace: boolean }) => void;
  params: URLSearchParams;
}

/** The query of the page's URL, in which each screen keeps its view. */
export function useAddress(): Address {
  const [params, setParams] = useSearchParams();
  return {
    params,
    text: (name) => params.get(name) || undefined,
    oneOf: (name, values) => values.find((value) => String(value) === params.get(name)),
    change(values, options) {
      // The router's own copy may be older than the address, after a wait for the server.
      const next = new URLSearchParams(location.search);
      for (const [name, value] of Object.entries(values)) {
        if (value === undefined) next.delete(name);
        else next.set(name, String(value));
      }
      setParams(next, options);
    },
  };
}
