project: maths-assistant
name: arithmetic
description: Three versions of a tutor's prompt, on 30 sums.
cases: cases.csv

# The entries share a name, so they become versions 1, 2 and 3 of one app.
apps:
  # The sum alone.
  - name: tutor
    model: SmolLM2-360M-Instruct
    temperature: 0
    max_tokens: 100

  # A system prompt, and the sum as a question.
  - name: tutor
    model: SmolLM2-360M-Instruct
    temperature: 0
    max_tokens: 100
    system_prompt: You help students with arithmetic. Reply in one short sentence that ends with the answer.
    prompt: What is {{ question }}?

  # The same, with worked examples of the harder kinds of sum.
  - name: tutor
    model: SmolLM2-360M-Instruct
    temperature: 0
    max_tokens: 100
    system_prompt: You help students with arithmetic. Reply in one short sentence that ends with the answer.
    examples:
      - { input: What is 15 + 27?, output: 15 + 27 = 42. }
      - { input: What is 31 - 74?, output: "74 - 31 = 43, so 31 - 74 = -43." }
      - { input: What is 4 + 2 * 5?, output: "2 * 5 = 10, so 4 + 10 = 14." }
      - { input: What is 26 - 85?, output: "85 - 26 = 59, so 26 - 85 = -59." }
      - { input: What is 9 * 11?, output: 9 * 11 = 99. }
    prompt: What is {{ question }}?

checks:
  - number: "{{ expected }}"

recordings: replies.jsonl
