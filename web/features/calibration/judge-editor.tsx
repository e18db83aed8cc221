import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Location } from "react-router";
import type { NamedCheck } from "../../../shared/checks/check.ts";
import { plural } from "../../../shared/format.ts";
import type { Run } from "../../../shared/runs/run.ts";
import { textOf } from "../../../shared/values.ts";
import { rescore } from "../../api/calibration.ts";
import { useProject } from "../../paths.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { TextArea } from "../../ui/fields.tsx";
import layout from "../../ui/layout.module.css";
import { Notice } from "../../ui/states.tsx";
import { Badge, Faint } from "../../ui/text.tsx";
import { UnsavedGuard } from "../../ui/unsaved-guard.tsx";
import { Thumb } from "../review/thumb.tsx";
import styles from "./calibration.module.css";
import { useCalibrationView } from "./use-calibration-view.ts";
import type { Draft } from "./use-draft.ts";

interface ExampleProps {
  passes: boolean;
  text: string;
  isNew?: boolean;
  onRemove: () => void;
}

function Example({ passes, text, isNew, onRemove }: ExampleProps): ReactNode {
  return (
    <li>
      <Thumb verdict={passes ? "up" : "down"} label={passes ? "Should pass" : "Should fail"} />
      <p title={text}>{text}</p>
      {isNew && <Badge>New</Badge>}
      <IconButton small icon={X} label="Remove this example" onClick={onRemove} />
    </li>
  );
}

function judgeAt({ pathname, search }: Location): unknown {
  const params = new URLSearchParams(search);
  return [pathname, params.get("run"), params.get("check")];
}

export function JudgeEditor({ run, check, draft }: { run: Run; check: NamedCheck; draft: Draft }): ReactNode {
  const project = useProject();
  const [, changeView] = useCalibrationView();
  const submit = useMutation({
    mutationFn: () => rescore(project, run.id, draft.edit),
    onSuccess: ({ id }) => changeView({ run: id, check: check.name, cell: undefined }),
  });
  const kept = [...(check.examples ?? []).entries()].filter(([place]) => !draft.removed.includes(place));
  const passes = [
    ...kept.map(([, { verdict }]) => verdict === "pass"),
    ...draft.added.map(({ verdict }) => verdict === "up"),
  ];
  const isRetry = run.status === "stopped" && run.rescoredFrom !== null;
  const canSubmit =
    (draft.isChanged || isRetry) &&
    draft.wording?.trim() !== "" &&
    run.status !== "running" &&
    !submit.isPending;

  return (
    <form
      className={styles.editor}
      onSubmit={(event) => {
        event.preventDefault();
        if (canSubmit) submit.mutate();
      }}
      onKeyDown={(event) =>
        event.key === "Enter" && (event.metaKey || event.ctrlKey) && event.currentTarget.requestSubmit()
      }
    >
      {draft.wording !== undefined && (
        <div>
          <h3>Wording</h3>
          <TextArea
            label="Wording"
            rows={5}
            value={draft.wording}
            onChange={(event) => draft.setWording(event.target.value)}
          />
        </div>
      )}
      <div>
        <h3>Examples</h3>
        {passes.length === 0 ? (
          <Faint>
            Add a reviewed answer to show the judge where the line is. It then no longer counts in these
            figures.
          </Faint>
        ) : (
          <ul aria-label="Examples" className={styles.examples}>
            {kept.map(([place, { verdict, output }]) => (
              <Example
                key={place}
                passes={verdict === "pass"}
                text={textOf(output)}
                onRemove={() => draft.remove(place)}
              />
            ))}
            {draft.added.map((answer) => (
              <Example
                key={answer.logId}
                isNew
                passes={answer.verdict === "up"}
                text={answer.outputPreview}
                onRemove={() => draft.toggleAdded(answer)}
              />
            ))}
          </ul>
        )}
        {new Set(passes).size === 1 && (
          <Faint>
            Examples of one verdict tilt a judge that way. Choose a cell of the matrix to add{" "}
            {passes[0] ? "a rejected" : "an approved"} one.
          </Faint>
        )}
      </div>
      {submit.error && <Notice tone="bad">{submit.error.message}</Notice>}
      <div className={layout.row}>
        <Button type="submit" variant="primary" disabled={!canSubmit}>
          Re-score {plural(run.total, "answer")}
        </Button>
        {draft.isChanged && (
          <Button variant="quiet" onClick={draft.reset}>
            Undo changes
          </Button>
        )}
      </div>
      <Faint>This calls only the judge, and makes a new run.</Faint>
      {draft.isChanged && !submit.isPending && (
        <UnsavedGuard description="This judge has changes that have not been tried." editedAt={judgeAt} />
      )}
    </form>
  );
}
