import { ArrowLeft, Shapes } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { formatCount, formatRate } from "../../../shared/format.ts";
import type { Theme, ThemeBasis, Themes } from "../../../shared/live/theme.ts";
import { isNotFound } from "../../api/client.ts";
import { Button } from "../../ui/button.tsx";
import layout from "../../ui/layout.module.css";
import { Segments } from "../../ui/segments.tsx";
import { EmptyState, ErrorState, LoadingState, Notice } from "../../ui/states.tsx";
import { useShortcut } from "../../ui/use-shortcut.ts";
import styles from "./themes.module.css";
import { useThemeView } from "./use-theme-view.ts";

export function namedThemes<Kind extends Theme>({ themes }: Themes<Kind>): Kind[] {
  return themes.filter(({ id }) => id !== "other");
}

export function BasisSwitch({ by }: { by: ThemeBasis }): ReactNode {
  const navigate = useNavigate();
  const { linkTo } = useThemeView();
  return (
    <Segments<ThemeBasis>
      small
      label="Group by"
      value={by}
      options={[
        { value: "topic", label: "By topic", hint: "What was asked" },
        { value: "problem", label: "By problem", hint: "What people or checks found wrong" },
      ]}
      onChange={(chosen) => navigate(linkTo({ by: chosen }))}
    />
  );
}

export function AllThemes(): ReactNode {
  const { by, linkTo } = useThemeView();
  return (
    <Button small asChild variant="quiet">
      <Link to={linkTo({ by })}>
        <ArrowLeft /> All themes
      </Link>
    </Button>
  );
}

/** What stands in for themes that have not come. */
export function Awaited({ query }: { query: { error: Error | null; refetch(): unknown } }): ReactNode {
  if (isNotFound(query.error)) {
    return (
      <EmptyState
        icon={Shapes}
        title="This theme is gone"
        description="Its items have been regrouped or removed."
      >
        <AllThemes />
      </EmptyState>
    );
  }
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  return (
    <>
      <p className={layout.caption}>Finding themes. With a model, the first time takes longest.</p>
      <LoadingState />
    </>
  );
}

/** What the theme goes by comes first, unless it is one problem, which would only repeat the name. */
function Examples({ theme: { examples }, by }: { theme: Theme; by: ThemeBasis }): ReactNode {
  const leadsWithInput = by === "topic" || new Set(examples.map(({ problem }) => problem)).size === 1;
  return (
    <ul className={styles.examples}>
      {examples.map(({ logId, input, problem }) => {
        const [first = "No input", second] = (leadsWithInput ? [input, problem] : [problem, input]).filter(
          Boolean,
        );
        return (
          <li key={logId} dir="auto">
            {first} {second && <span>· {second}</span>}
          </li>
        );
      })}
    </ul>
  );
}

function moveFocus(by: number): void {
  const links = [...document.querySelectorAll<HTMLElement>("[data-theme-link]")];
  const place = links.findIndex((link) => link.closest("li")?.contains(document.activeElement));
  links[Math.max(0, place + by)]?.focus();
}

interface ThemeListProps<Kind> {
  found: Themes<Kind>;
  /** What the items are, in the plural. */
  noun: string;
  markOf?: (theme: Kind) => ReactNode;
  actionOf: (theme: Kind) => ReactNode;
}

export function ThemeList<Kind extends Theme>({
  found,
  noun,
  markOf,
  actionOf,
}: ThemeListProps<Kind>): ReactNode {
  const { by, themes, total, grouped, warnings, embeddingModel, namingModel, awaitsNames } = found;
  const { linkTo } = useThemeView();
  useShortcut("j", () => moveFocus(1), { repeats: true });
  useShortcut("k", () => moveFocus(-1), { repeats: true });
  const largest = Math.max(...themes.map(({ count }) => count));
  const limit = `Only the first ${formatCount(grouped)} of ${formatCount(total)} ${noun} are grouped.`;
  return (
    <div className={layout.stack}>
      {[...warnings, ...(grouped < total ? [limit] : [])].map((notice) => (
        <Notice key={notice} tone="warn">
          {notice}
        </Notice>
      ))}
      {awaitsNames && (
        <p role="status" className={layout.caption}>
          A model is writing better names. These come from the words.
        </p>
      )}
      <ol aria-label="Themes" className={styles.list}>
        {themes.map((theme) => (
          <li key={theme.id} className={styles.theme}>
            <div className={styles.size}>
              <strong>{formatCount(theme.count)}</strong>
              <span>{formatRate(theme.count / grouped)}</span>
              <i style={{ width: `${(100 * theme.count) / largest}%` }} />
            </div>
            <div className={styles.name}>
              <h2>
                <Link data-theme-link dir="auto" to={linkTo({ by, theme: theme.id })}>
                  {theme.name}
                </Link>
              </h2>
              {markOf?.(theme)}
            </div>
            <Examples theme={theme} by={by} />
            <div className={styles.action}>{actionOf(theme)}</div>
          </li>
        ))}
      </ol>
      <p className={layout.caption}>
        {embeddingModel ? `Grouped by meaning, with ${embeddingModel}.` : "Grouped by shared words."}{" "}
        {namingModel && `Named by ${namingModel}. `}
        Grouping is approximate, so read a few before you trust a count.
      </p>
    </div>
  );
}
