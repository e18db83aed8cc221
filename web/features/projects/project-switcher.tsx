import { ChevronsUpDown, LayoutList } from "lucide-react";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { useProjects } from "../../api/projects.ts";
import { PROJECTS_PATH, projectPath } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Menu, MenuChoice, MenuItem, MenuLabel, MenuSeparator } from "../../ui/menu.tsx";
import { useMay } from "../access/session.tsx";
import styles from "./projects.module.css";

function ProjectChoices({ current }: { current: string }): ReactNode {
  const navigate = useNavigate();
  const { data: projects } = useProjects();
  const mayManage = useMay("manage");
  return (
    <>
      <MenuLabel>Projects</MenuLabel>
      {projects?.map(({ name }) => (
        <MenuChoice key={name} checked={name === current} onSelect={() => navigate(projectPath(name))}>
          {name}
        </MenuChoice>
      ))}
      <MenuSeparator />
      <MenuItem icon={LayoutList} onSelect={() => navigate(PROJECTS_PATH)}>
        {mayManage ? "Manage projects" : "All projects"}
      </MenuItem>
    </>
  );
}

export function ProjectSwitcher({ current }: { current: string }): ReactNode {
  return (
    <Menu
      align="start"
      trigger={
        <Button variant="quiet" aria-label={`Project: ${current}`} className={styles.switcher}>
          <span>{current}</span>
          <ChevronsUpDown />
        </Button>
      }
    >
      <ProjectChoices current={current} />
    </Menu>
  );
}
