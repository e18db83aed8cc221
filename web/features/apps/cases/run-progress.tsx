import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Link, useNavigate } from "react-router";
import { toast } from "sonner";
import { formatCount } from "../../../../shared/format.ts";
import { useAppVersions } from "../../../api/apps.ts";
import { cancelRun, isRunning, useRunDetails } from "../../../api/runs.ts";
import { gridPath } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { Progress } from "../../../ui/states.tsx";
import { toastFault } from "../../../ui/toasts.tsx";
import { useAppKey, useViewParam } from "../paths.ts";
import styles from "./cases.module.css";

/** The runs that the address names, which give way to the grid as they end, or else any that are in progress. */
export function RunProgress({ isEditing }: { isEditing: boolean }): ReactNode {
  const key = useAppKey();
  const navigate = useNavigate();
  const [param, follow] = useViewParam("runs");
  const others = useAppVersions(key).data?.flatMap(({ lastRun: run }) =>
    run?.onServer && isRunning(run) ? run.id : [],
  );
  const ids = param?.split(",") ?? others ?? [];
  const { runs } = useRunDetails(key.project, ids);
  const cancel = useMutation({
    mutationFn: () => Promise.all(runs.filter(isRunning).map(({ id }) => cancelRun(key.project, id))),
    onMutate: () => follow(),
    onSuccess: () => toast("Cancelled. The answers so far are under Runs."),
    onError: toastFault,
  });

  const isOver = param !== undefined && runs.length === ids.length && !runs.some(isRunning);
  const land = useEffectEvent(() => {
    const open = (): unknown => navigate(gridPath(key.project, runs));
    follow();
    // Nobody is pulled away from what they are typing.
    const isBusy = isEditing || document.activeElement?.matches("textarea, input");
    if (isBusy)
      toast("The cases have run.", { duration: 20_000, action: { label: "See the answers", onClick: open } });
    else open();
  });
  useEffect(() => {
    if (isOver) land();
  }, [isOver]);

  if (!runs.some(isRunning)) return null;
  const total = runs.reduce((sum, run) => sum + run.total, 0);
  const done = total - runs.reduce((sum, run) => sum + run.remaining, 0);
  return (
    <section aria-label="Run" className={styles.progress}>
      <span>
        Running the cases: {formatCount(done)} of {formatCount(total)} answered
      </span>
      <Progress label="Answers" value={done} max={total} />
      <Button small asChild>
        <Link to={gridPath(key.project, runs)}>Watch the answers</Link>
      </Button>
      <Button small disabled={cancel.isPending} onClick={() => cancel.mutate()}>
        Cancel
      </Button>
    </section>
  );
}
