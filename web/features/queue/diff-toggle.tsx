import { GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { createPreference, usePreference } from "../../ui/preference.ts";
import styles from "./card.module.css";
import { Action } from "./desk.tsx";

const diffPreference = createPreference("queue-diff", "off");

export function useMarksDiff(): boolean {
  return usePreference(diffPreference) === "on";
}

export function DiffToggle(): ReactNode {
  const isOn = useMarksDiff();
  return (
    <Action
      small
      icon={GitCompareArrows}
      keys="w"
      aria-pressed={isOn}
      className={styles.toggle}
      onPress={() => diffPreference.set(isOn ? "off" : "on")}
    >
      Mark differences
    </Action>
  );
}
