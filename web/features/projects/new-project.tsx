import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { createProject } from "../../api/projects.ts";
import { projectPath } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";

export function NewProjectButton(): ReactNode {
  const navigate = useNavigate();
  const [isOpen, setOpen] = useState(false);

  async function create(form: FormData): Promise<void> {
    const { name } = await createProject(String(form.get("name")));
    await navigate(`${projectPath(name)}/settings/members`);
  }

  return (
    <>
      <Button variant="primary" onClick={() => setOpen(true)}>
        <Plus /> New project
      </Button>
      {isOpen && (
        <FormDialog
          title="New project"
          description="Next, you invite its members and make its keys."
          action="Create"
          onSubmit={create}
          onClose={() => setOpen(false)}
        >
          <TextField required label="Name" name="name" placeholder="support-assistant" maxLength={100} />
        </FormDialog>
      )}
    </>
  );
}
