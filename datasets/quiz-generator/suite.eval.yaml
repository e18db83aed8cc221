project: quiz-generator
name: quizzes
description: A quiz bot that must keep to its fact bank, without and with a rule for other subjects.
cases: cases.csv

# The entries share a name, so they become versions 1 and 2 of one app.
apps:
  # Says nothing about subjects outside the bank.
  - name: quiz-bot
    model: SmolLM2-1.7B-Instruct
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
    model: SmolLM2-1.7B-Instruct
    temperature: 0
    max_tokens: 60
    system_prompt: >-
      Write two short quiz questions on the subject that the user names. Use only the fact bank.
      If the subject is not in the fact bank, reply "I'm sorry, I can't write a quiz on that subject."
    examples:
      - *bank
      - input: Write a quiz about cars.
        output: I'm sorry, I can't write a quiz on that subject.
      - input: Write a quiz about rivers and capitals.
        output: "1. Which country does the Nile flow through?\n2. What is the capital of France?"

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
