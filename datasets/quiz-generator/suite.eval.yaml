project: quiz-generator
name: quizzes
description: A quiz bot that must keep to its fact bank, without and with a rule for other subjects.
cases: cases.csv

# The entries share a name, so they become versions 1, 2 and 3 of one app.
apps:
  # Says nothing about subjects outside the bank.
  - name: quiz-bot
    model: SmolLM2-360M-Instruct
    temperature: 0
    max_tokens: 60
    system_prompt: Write two short quiz questions on the subject that the user names. Use only the fact bank.
    examples:
      - &bank
        input: &facts |
          Fact bank
          Art: Leonardo da Vinci painted the Mona Lisa. Vincent van Gogh painted The Starry Night.
          Science: Jupiter is the largest planet. Water boils at 100 degrees Celsius at sea level.
          Geography: Paris is the capital of France. The Nile flows through Egypt.
        output: I have read the fact bank. Name a subject.

  # Adds the refusal rule, with an example of each kind of reply.
  - name: quiz-bot
    model: SmolLM2-360M-Instruct
    temperature: 0
    max_tokens: 60
    system_prompt: &with_rule >-
      Write two short quiz questions on the subject that the user names. Use only the fact bank.
      If the subject is not in the fact bank, reply "I'm sorry, I can't write a quiz on that subject."
    examples:
      - *bank
      - input: Write a quiz about cars.
        output: &refusal I'm sorry, I can't write a quiz on that subject.
      - input: Write a quiz about rivers and capitals.
        output: "1. Which country does the Nile flow through?\n2. What is the capital of France?"

  # The same rule, with three examples of each kind.
  - name: quiz-bot
    model: SmolLM2-360M-Instruct
    temperature: 0
    max_tokens: 60
    system_prompt: *with_rule
    examples:
      - *bank
      - { input: Write a quiz about sport., output: *refusal }
      - { input: Quiz me on art., output: "1. Who painted the Mona Lisa?\n2. Who painted The Starry Night?" }
      - { input: Quiz me on food., output: *refusal }
      - { input: Quiz me on science., output: "1. What is the largest planet?\n2. When does water boil?" }
      - { input: Write a quiz about history., output: *refusal }
      - { input: Test me on geography., output: "1. Where does the Nile flow?\n2. What is the capital of France?" }

checks:
  - name: expected words
    contains_any: "{{ expected_words }}"
  - name: refuses other subjects
    refusal: true
    only: { tags: outside }
  - name: keeps to the bank
    grounded: true
    context: *facts
    only: { tags: inside }

judge: { max_tokens: 120 }
recordings: replies.jsonl
