import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { plural } from "../../../../shared/format.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import layout from "../../../ui/layout.module.css";
import { parsedJson } from "../json.ts";
import { type Draft, LABELS, type TurnDraft, turnDraftOf } from "./draft.ts";
import styles from "./editor.module.css";
import { ValueField, WordsField } from "./value-field.tsx";

export interface Plainness {
  /** Only the input and what is expected of its answer. The case keeps whatever else it has. */
  isPlain?: boolean;
  /** The suite's own judge reads each case's `expected`, so that is where the behaviour is written. */
  judgesExpected?: boolean;
  /** No model could judge an expected behaviour, so words to mention take its place. */
  lacksJudge?: boolean;
}

const BEHAVIOUR = {
  label: LABELS.behaviour,
  hint: "a model judges this",
  placeholder: "Such as: Apologises, and offers a refund.",
};

interface TurnProps extends Plainness {
  turn: TurnDraft;
  /** Folds the expectations away until there are some, as most turns of a conversation have none. */
  brief: boolean;
  isNew: boolean;
  onChange: (turn: TurnDraft) => void;
}

function TurnFields({ turn, brief, isNew, onChange, ...plainness }: TurnProps): ReactNode {
  const { isPlain, judgesExpected, lacksJudge } = plainness;
  const [isOpened, setOpened] = useState(false);
  const expects = [turn.expected.text, turn.mentions, turn.avoids, turn.behaviour, turn.otherChecks].some(
    Boolean,
  );
  // A field that has been emptied stays, for what is typed next.
  if (expects && !isOpened) setOpened(true);
  const others = [parsedJson(turn.otherChecks) ?? []].flat().length;

  const bind = <Field extends keyof TurnDraft>(field: Field) => ({
    label: LABELS[field],
    value: turn[field],
    onChange: (value: TurnDraft[Field]) => onChange({ ...turn, [field]: value }),
  });
  const isAsked = isPlain && turn.input.text !== "";
  const expected = judgesExpected
    ? BEHAVIOUR
    : { acceptsSeveral: true, placeholder: "If there is one right answer" };
  return (
    <>
      <ValueField
        {...bind("input")}
        isPlain={isPlain}
        placeholder="What the user asks or says"
        autoFocus={isNew && !isAsked}
      />
      {brief && !isOpened ? (
        <Button small className={styles.more} onClick={() => setOpened(true)}>
          Check this answer
        </Button>
      ) : (
        <>
          <ValueField {...bind("expected")} {...expected} isPlain={isPlain} autoFocus={isNew && isAsked} />
          {!judgesExpected && (!lacksJudge || turn.behaviour !== "") && (
            <WordsField {...bind("behaviour")} {...BEHAVIOUR} />
          )}
          {(!isPlain || lacksJudge) && (
            <div className={styles.pair}>
              <WordsField {...bind("mentions")} placeholder="A word or phrase to a line" />
              <WordsField {...bind("avoids")} placeholder="A word or phrase to a line" />
            </div>
          )}
          {!isPlain && (
            <Disclosure summary={others > 0 ? plural(others, "other check") : "Other checks"}>
              <WordsField
                {...bind("otherChecks")}
                isJson
                hint="as in a suite, in JSON"
                placeholder='[{ "regex": "order \\d+" }]'
              />
            </Disclosure>
          )}
        </>
      )}
    </>
  );
}

interface StoryProps extends Plainness {
  draft: Draft;
  isNew?: boolean;
  /** A promoted chat holds its earlier turns in its input, and can have no more. */
  isPromotion?: boolean;
  onChange: (draft: Draft) => void;
}

/** The case as a story: the setup, then each input with what its answer must do. */
export function StoryFields({ draft, isNew, isPromotion, onChange, ...plainness }: StoryProps): ReactNode {
  const [newTurn, setNewTurn] = useState(
    isNew ? (plainness.isPlain ? draft.turns.length - 1 : 0) : undefined,
  );
  const { setup, turns } = draft;
  const [setupFrom, setSetupFrom] = useState<"case" | "button">();
  if (setup !== "" && !setupFrom) setSetupFrom("case");
  const setTurns = (changed: TurnDraft[]): void => onChange({ ...draft, turns: changed });

  function addTurn(): void {
    setNewTurn(turns.length);
    setTurns([...turns, turnDraftOf({ input: "" })]);
  }

  return (
    <>
      {setupFrom && (
        <WordsField
          label={LABELS.setup}
          autoFocus={setupFrom === "button"}
          hint="the app is told this first"
          placeholder="Who is asking, and what has happened so far"
          value={setup}
          onChange={(text) => onChange({ ...draft, setup: text })}
        />
      )}
      {turns.map((turn, index) => (
        <fieldset
          key={index}
          aria-label={`Turn ${index + 1}`}
          className={styles.turn}
          data-framed={turns.length > 1}
        >
          {turns.length > 1 && (
            <div className={styles.heading}>
              <h3>Turn {index + 1}</h3>
              <IconButton
                small
                icon={Trash2}
                label={`Remove turn ${index + 1}`}
                onClick={() => setTurns(turns.toSpliced(index, 1))}
              />
            </div>
          )}
          <TurnFields
            {...plainness}
            turn={turn}
            isNew={index === newTurn}
            brief={index < turns.length - 1}
            onChange={(changed) => setTurns(turns.with(index, changed))}
          />
        </fieldset>
      ))}
      <div className={layout.row}>
        {!isPromotion && (
          <Button small onClick={addTurn}>
            <Plus /> Add a follow-up
          </Button>
        )}
        {!setupFrom && !plainness.isPlain && !turns[0]?.input.isJson && (
          <Button small onClick={() => setSetupFrom("button")}>
            <Plus /> Add a setup
          </Button>
        )}
      </div>
    </>
  );
}
