import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { Segments } from "../../ui/segments.tsx";

export function SourceSwitch({ value }: { value: "runs" | "production" }): ReactNode {
  const [, setParams] = useSearchParams();
  return (
    <Segments
      label="Trends of"
      options={[
        { value: "runs", label: "Runs" },
        { value: "production", label: "Production" },
      ]}
      value={value}
      onChange={(view) => setParams({ view })}
    />
  );
}
