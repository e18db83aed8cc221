import type { ReactNode } from "react";
import { useOffer } from "../../../api/apps.ts";
import { useProject } from "../../../paths.ts";
import { TextField } from "../../../ui/fields.tsx";
import { Notice } from "../../../ui/states.tsx";
import { useSettled } from "../../../ui/use-settled.ts";

interface AddressFieldProps {
  value: string;
  placeholder: string;
  onChange: (value: string) => void;
}

/** Says so at once where the server would refuse the address. */
export function AddressField({ value, placeholder, onChange }: AddressFieldProps): ReactNode {
  const hosts = useOffer(useProject()).data?.hosts;
  const origin = URL.parse(useSettled(value, 800))?.origin;
  return (
    <>
      <TextField
        label="Address"
        placeholder={placeholder}
        value={value}
        onChange={({ target }) => onChange(target.value.trim())}
      />
      {hosts && origin?.startsWith("http") && !hosts.includes(origin) && (
        <Notice tone="warn">
          This server may not contact {origin} yet. Whoever runs it can add that to "hosts" in
          thumbwheel.yaml.
        </Notice>
      )}
    </>
  );
}
