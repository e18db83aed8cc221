import { type ReactNode, useState } from "react";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import { shellWord } from "../../../../shared/shell-words.ts";
import { useProject } from "../../../paths.ts";
import { CodeBlock } from "../../../ui/code.tsx";
import layout from "../../../ui/layout.module.css";
import { Segments } from "../../../ui/segments.tsx";
import { useKeyFlag } from "../../access/session.tsx";
import apps from "../apps.module.css";
import { PRODUCTION } from "../paths.ts";
import { variablesIn } from "../variables.ts";

const quoted = JSON.stringify;

function examplesOf(
  project: string,
  model: string,
  names: string[],
  keyFlag: string,
): Record<"curl" | "Python" | "Node", string> {
  const url = `${location.origin}/v1`;
  const header = encodeURIComponent(project);
  const variables = names.length > 0 ? Object.fromEntries(names.map((name) => [name, "..."])) : undefined;
  const body = { model, messages: [{ role: "user", content: "Hello" }], variables };
  return {
    curl: [
      `curl ${url}/chat/completions${keyFlag}`,
      `-H ${shellWord(`x-thumbwheel-project: ${header}`)}`,
      "-H 'content-type: application/json'",
      `-d ${shellWord(quoted(body))}`,
    ].join(" \\\n  "),
    Python: `${keyFlag && "import os\n"}from openai import OpenAI

client = OpenAI(
    base_url=${quoted(url)},
    api_key=${keyFlag ? 'os.environ["THUMBWHEEL_API_KEY"]' : '"none"'},
    default_headers={"x-thumbwheel-project": ${quoted(header)}},
)
reply = client.chat.completions.create(
    model=${quoted(model)},
    messages=[{"role": "user", "content": "Hello"}],${variables ? `\n    extra_body=${quoted({ variables })},` : ""}
)
print(reply.choices[0].message.content)`,
    Node: `import OpenAI from "openai";

const client = new OpenAI({
  baseURL: ${quoted(url)},
  apiKey: ${keyFlag ? "process.env.THUMBWHEEL_API_KEY" : '"none"'},
  defaultHeaders: { "x-thumbwheel-project": ${quoted(header)} },
});
const reply = await client.chat.completions.create({
  model: ${quoted(model)},
  messages: [{ role: "user", content: "Hello" }],${variables ? `\n  variables: ${quoted(variables)},` : ""}
});
console.log(reply.choices[0].message.content);`,
  };
}

export function HowToCall({ app: { name, labels, definition, inputName } }: { app: AppDetail }): ReactNode {
  const project = useProject();
  const [language, setLanguage] = useState<"curl" | "Python" | "Node">("curl");
  const label = (labels.find((one) => one.label === PRODUCTION) ?? labels[0])?.label;
  const names = variablesIn([definition], inputName);
  const examples = examplesOf(project, label ? `${name}@${label}` : name, names, useKeyFlag());
  return (
    <section aria-label="How to call it" className={layout.stack}>
      <h2>How to call it</h2>
      <p className={apps.soft}>
        Pass this on to whoever builds your product. Any OpenAI client works, and each exchange appears under
        Logs.
        {!label && " Until you release a version, the newest one answers."}
      </p>
      <Segments
        small
        label="Language"
        value={language}
        options={(["curl", "Python", "Node"] as const).map((value) => ({ value, label: value }))}
        onChange={setLanguage}
      />
      <CodeBlock label={language} value={examples[language]} />
    </section>
  );
}
