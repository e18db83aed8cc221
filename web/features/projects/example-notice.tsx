import { Info } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { deleteProject, useProjects } from "../../api/projects.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { mayIn, useSession } from "../access/session.tsx";
import styles from "./example-notice.module.css";

/** It stands above every page of the example, so that no one takes its feedback for real users'. */
export function ExampleNotice({ project }: { project: string }): ReactNode {
  const { data: projects } = useProjects();
  const session = useSession();
  const navigate = useNavigate();
  const [isRemoving, setRemoving] = useState(false);
  if (!projects?.some(({ name, example }) => example && name === project)) return null;
  return (
    <aside aria-label="Example project" className={styles.notice}>
      <Info />
      <p>
        <strong>This is an example.</strong> Its users and their feedback are sample data.
        <span> Its answers are recorded from a small open model.</span>
      </p>
      {mayIn(session, project, "manage") && (
        <Button small variant="quiet" onClick={() => setRemoving(true)}>
          Remove
        </Button>
      )}
      {isRemoving && (
        <FormDialog
          title="Remove the example?"
          description={`This deletes ${project}, with any runs, logs and reviews that you have added to it.`}
          action="Remove example"
          danger
          onSubmit={() => deleteProject(project).then(() => navigate("/"))}
          onClose={() => setRemoving(false)}
        />
      )}
    </aside>
  );
}
