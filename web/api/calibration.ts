import {
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type {
  Calibration,
  Cell,
  JudgedAnswer,
  JudgeEdit,
  Sample,
} from "../../shared/analysis/calibration.ts";
import type { Page } from "../../shared/api.ts";
import type { Run } from "../../shared/runs/run.ts";
import { bodyOf, encoded, projectApi } from "./client.ts";
import { itemsOf, PAGED } from "./pages.ts";
import { POLL_MS } from "./query-client.ts";
import { isRunning, refreshRuns } from "./runs.ts";

const runApi = projectApi.runs[":run"];

export interface CalibrationQuery {
  project: string;
  run: Run;
  check: string;
  sample: Sample;
}

/** The status is in the key, so that a run's end brings its last scores. Until they come, the earlier ones stay. */
function following({ project, run, check, sample }: CalibrationQuery, ...rest: unknown[]) {
  return {
    queryKey: ["project", project, "calibration", run.id, check, sample, run.status, ...rest],
    refetchInterval: isRunning(run) && POLL_MS.live,
    placeholderData: <Data>(previous: Data | undefined) => previous,
  };
}

/** `isFinal`: it was asked for after the run had finished. The run's own status is a moment ahead of that. */
export function useCalibration(query: CalibrationQuery): UseQueryResult<Calibration & { isFinal: boolean }> {
  const { project, run, check, sample } = query;
  return useQuery<Calibration & { isFinal: boolean }>({
    ...following(query),
    async queryFn() {
      const request = { param: encoded({ project, run: run.id }), query: { check, sample } };
      return { ...(await bodyOf(runApi.calibration.$get(request))), isFinal: run.status === "finished" };
    },
  });
}

/** Without a cell, the disagreements. */
export function useJudgedAnswers(
  query: CalibrationQuery,
  cell: Cell | undefined,
): UseInfiniteQueryResult<JudgedAnswer[]> {
  const { project, run, check, sample } = query;
  return useInfiniteQuery({
    ...following(query, "answers", cell),
    queryFn: ({ pageParam: cursor }): Promise<Page<JudgedAnswer>> =>
      bodyOf(
        runApi.calibration.answers.$get({
          param: encoded({ project, run: run.id }),
          query: { check, sample, cell, cursor, limit: 25 },
        }),
      ),
    ...PAGED,
    select: itemsOf,
  });
}

/** Gives the new run, which is still being scored. */
export async function rescore(project: string, run: string, edit: JudgeEdit): Promise<Run> {
  const started = await bodyOf(runApi.rescore.$post({ param: encoded({ project, run }), json: edit }));
  void refreshRuns(project);
  return started;
}
