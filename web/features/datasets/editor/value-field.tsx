import { Braces, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { capitalised } from "../../../../shared/format.ts";
import { isMessages, type Message, messageText } from "../../../../shared/messages.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { TextArea } from "../../../ui/fields.tsx";
import { Faint } from "../../../ui/text.tsx";
import { isTextList, parsedJson } from "../json.ts";
import { type Typed, typed } from "./draft.ts";
import styles from "./editor.module.css";

interface LabelProps {
  label: string;
  hint?: string;
}

function Field({
  label,
  hint,
  tools,
  children,
}: LabelProps & { tools?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={styles.field}>
      <div className={styles.heading}>
        <span>
          {label} <Faint>{hint}</Faint>
        </span>
        {tools}
      </div>
      {children}
    </div>
  );
}

interface FieldProps<Value> extends LabelProps {
  value: Value;
  placeholder?: string;
  autoFocus?: boolean;
  onChange: (value: Value) => void;
}

type WordsProps = FieldProps<string> & { isJson?: boolean };

function Words({ value, onChange, isJson, hint: _, ...rest }: WordsProps): ReactNode {
  return (
    <TextArea
      dir="auto"
      rows={2}
      data-json={isJson}
      spellCheck={!isJson}
      {...rest}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function WordsField(props: WordsProps): ReactNode {
  return (
    <Field label={props.label} hint={props.hint}>
      <Words {...props} />
    </Field>
  );
}

function isPlainChat(value: unknown): value is (Message & { content: string })[] {
  return isMessages(value) && value.every(({ content }) => typeof content === "string");
}

/** Text, or JSON for those who want it. A chat, and a list of accepted answers, get a box for each text. */
export function ValueField({
  acceptsSeveral,
  isPlain,
  ...props
}: FieldProps<Typed> & { acceptsSeveral?: boolean; isPlain?: boolean }): ReactNode {
  const { label, value, onChange } = props;
  const content = value.isJson ? parsedJson(value.text) : value.text;
  const hasBoxes = isPlainChat(content) || (acceptsSeveral === true && isTextList(content));
  const [prefersJson, setPrefersJson] = useState(value.isJson && !hasBoxes);
  const showsJson = value.isJson && (prefersJson || !hasBoxes);
  const set = (changed: unknown): void => onChange(typed(changed));

  function toggleJson(): void {
    setPrefersJson(!showsJson);
    if (!hasBoxes) onChange({ ...value, isJson: !showsJson });
  }

  function boxes(): ReactNode {
    if (showsJson || !hasBoxes) {
      return (
        <Words
          {...props}
          isJson={showsJson}
          value={value.text}
          onChange={(text) => onChange({ ...value, text })}
        />
      );
    }
    if (isPlainChat(content)) {
      return content.map((message, index) => (
        <div key={index} className={styles.sides}>
          <Faint>{capitalised(message.role)}</Faint>
          <Words
            label={`Message ${index + 1}`}
            value={message.content}
            placeholder={messageText(message)}
            onChange={(text) => set(content.with(index, { ...message, content: text }))}
          />
        </div>
      ));
    }
    const answers = content as string[];
    return answers.map((answer, index) => (
      <div key={index} className={styles.answer}>
        <Words
          label={`Accepted answer ${index + 1}`}
          value={answer}
          onChange={(text) => set(answers.with(index, text))}
        />
        <IconButton
          small
          icon={X}
          label={`Remove accepted answer ${index + 1}`}
          onClick={() => set(answers.length > 2 ? answers.toSpliced(index, 1) : answers[1 - index])}
        />
      </div>
    ));
  }

  const canAccept = acceptsSeveral && !showsJson && value.text.trim() !== "" && !isPlainChat(content);
  const tools = (
    <>
      {canAccept && (
        <Button small variant="quiet" onClick={() => set([content, ""].flat())}>
          <Plus /> Accept another
        </Button>
      )}
      <IconButton
        small
        icon={Braces}
        label={`${label} as JSON`}
        aria-pressed={showsJson}
        className={styles.json}
        onClick={toggleJson}
      />
    </>
  );
  return (
    <Field
      label={label}
      hint={isTextList(content) && acceptsSeveral ? "any one of these" : props.hint}
      tools={!isPlain && tools}
    >
      {boxes()}
    </Field>
  );
}
