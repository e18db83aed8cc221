import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { capitalised, plural } from "../../../shared/format.ts";
import type { Project } from "../../../shared/projects/project.ts";
import { deleteProject, renameProject } from "../../api/projects.ts";
import { projectPath } from "../../paths.ts";
import { IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { Menu, MenuItem } from "../../ui/menu.tsx";
import { Faint, Time } from "../../ui/text.tsx";
import { isAdministrator, mayIn, roleIn, useSession } from "../access/session.tsx";
import styles from "./projects.module.css";

function ProjectMenu({ project: { name, runs } }: { project: Project }): ReactNode {
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = (): void => setDialog(undefined);

  async function deleteIfConfirmed(form: FormData): Promise<void> {
    if (String(form.get("name")).trim() !== name) throw new Error(`That is not the name. Type ${name}.`);
    await deleteProject(name);
  }

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
        <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
          Rename
        </MenuItem>
        <MenuItem icon={Trash2} onSelect={() => setDialog("delete")}>
          Delete
        </MenuItem>
      </Menu>
      {dialog === "rename" && (
        <FormDialog
          title="Rename project"
          description={`Change it in your suite files too. A suite that still names ${name} makes a new project of that name.`}
          action="Rename"
          onSubmit={(form) => renameProject(name, String(form.get("name")))}
          onClose={close}
        >
          <TextField label="Name" name="name" defaultValue={name} maxLength={100} required />
        </FormDialog>
      )}
      {dialog === "delete" && (
        <FormDialog
          title={`Delete ${name}?`}
          description={`This deletes its ${plural(runs, "run")}, with its datasets, logs and reviews. It cannot be undone.`}
          action="Delete project"
          danger
          onSubmit={deleteIfConfirmed}
          onClose={close}
        >
          <TextField label="Type the project's name to confirm" name="name" required />
        </FormDialog>
      )}
    </>
  );
}

export function ProjectList({ projects }: { projects: Project[] }): ReactNode {
  const session = useSession();
  return (
    <ul className={styles.list}>
      {projects.map((project) => (
        <li key={project.name}>
          <Link to={projectPath(project.name)}>
            <span className={styles.name}>{project.name}</span>
            <Faint>
              {!isAdministrator(session) && `${capitalised(roleIn(session, project.name) ?? "")} · `}
              {plural(project.runs, "run")}
              {project.lastRunAt && (
                <>
                  {" · last run "}
                  <Time value={project.lastRunAt} />
                </>
              )}
            </Faint>
          </Link>
          {mayIn(session, project.name, "manage") && <ProjectMenu project={project} />}
        </li>
      ))}
    </ul>
  );
}
