import { createBrowserRouter } from "react-router";
import { INVITATION_PAGE, SIGN_IN_PAGE } from "../shared/access/roles.ts";
import { Shell } from "./features/shell/shell.tsx";
import { CrashPage, NotFoundPage } from "./pages/fault-pages.tsx";
import { LoadingState } from "./ui/states.tsx";

export const router = createBrowserRouter([
  {
    ErrorBoundary: CrashPage,
    HydrateFallback: LoadingState,
    children: [
      {
        path: SIGN_IN_PAGE,
        lazy: async () => ({ Component: (await import("./pages/sign-in-page.tsx")).SignInPage }),
      },
      {
        path: INVITATION_PAGE,
        lazy: async () => ({ Component: (await import("./pages/invitation-page.tsx")).InvitationPage }),
      },
    ],
  },
  {
    Component: Shell,
    ErrorBoundary: CrashPage,
    children: [
      {
        ErrorBoundary: CrashPage,
        HydrateFallback: LoadingState,
        children: [
          {
            index: true,
            lazy: async () => ({ Component: (await import("./pages/projects-page.tsx")).HomePage }),
          },
          {
            path: "projects",
            lazy: async () => ({ Component: (await import("./pages/projects-page.tsx")).ProjectsPage }),
          },
          {
            path: "users",
            lazy: async () => ({ Component: (await import("./pages/users-page.tsx")).UsersPage }),
          },
          // The shell goes on from here to the first page that the role includes.
          { path: "projects/:project", element: null },
          {
            path: "projects/:project/overview",
            lazy: async () => ({ Component: (await import("./pages/overview-page.tsx")).OverviewPage }),
          },
          {
            path: "projects/:project/trends",
            lazy: async () => ({ Component: (await import("./pages/trends-page.tsx")).TrendsPage }),
          },
          {
            path: "projects/:project/runs",
            lazy: async () => ({ Component: (await import("./pages/runs-page.tsx")).RunsPage }),
          },
          {
            path: "projects/:project/grid",
            lazy: async () => ({ Component: (await import("./pages/grid-page.tsx")).GridPage }),
          },
          {
            path: "projects/:project/themes",
            lazy: async () => ({ Component: (await import("./pages/themes-page.tsx")).ThemesPage }),
          },
          {
            path: "projects/:project/review",
            lazy: async () => ({ Component: (await import("./pages/review-page.tsx")).ReviewPage }),
          },
          {
            path: "projects/:project/inbox",
            lazy: async () => ({ Component: (await import("./pages/inbox-page.tsx")).InboxPage }),
          },
          {
            path: "projects/:project/datasets",
            lazy: async () => ({ Component: (await import("./pages/datasets-page.tsx")).DatasetsPage }),
          },
          {
            path: "projects/:project/datasets/:dataset",
            lazy: async () => ({ Component: (await import("./pages/dataset-page.tsx")).DatasetPage }),
          },
          {
            path: "projects/:project/datasets/:dataset/versions",
            lazy: async () => ({
              Component: (await import("./pages/dataset-versions-page.tsx")).DatasetVersionsPage,
            }),
          },
          {
            path: "start",
            lazy: async () => ({ Component: (await import("./pages/apps-page.tsx")).FirstAppPage }),
          },
          {
            path: "projects/:project/apps",
            lazy: async () => ({ Component: (await import("./pages/apps-page.tsx")).AppsPage }),
          },
          {
            path: "projects/:project/apps/:app",
            lazy: async () => ({ Component: (await import("./pages/app-page.tsx")).AppPage }),
          },
          {
            path: "projects/:project/apps/:app/versions",
            lazy: async () => ({
              Component: (await import("./pages/app-versions-page.tsx")).AppVersionsPage,
            }),
          },
          {
            path: "projects/:project/apps/:app/release",
            lazy: async () => ({ Component: (await import("./pages/app-release-page.tsx")).AppReleasePage }),
          },
          {
            path: "projects/:project/logs",
            lazy: async () => ({ Component: (await import("./pages/logs-page.tsx")).LogsPage }),
          },
          {
            path: "projects/:project/live",
            lazy: async () => ({ Component: (await import("./pages/live-page.tsx")).LivePage }),
          },
          {
            path: "projects/:project/calibration",
            lazy: async () => ({ Component: (await import("./pages/calibration-page.tsx")).CalibrationPage }),
          },
          {
            path: "projects/:project/settings/:part?",
            lazy: async () => ({ Component: (await import("./pages/settings-page.tsx")).SettingsPage }),
          },
          { path: "*", Component: NotFoundPage },
        ],
      },
    ],
  },
]);
