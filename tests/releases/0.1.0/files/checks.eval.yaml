project: maths
judge:
  model: judge
prices:
  careful:
    input: 1
    output: 2
cases:
  - id: one
    input: 2 + 2
    expected: "4"
    context: Two and two make four.
apps:
  - name: checked
    model: careful
checks:
  - equals: It is 4.
  - contains: is
  - contains_any:
      - "4"
      - four
  - contains_all:
      - It
      - "4"
  - starts_with: It
  - ends_with: .
  - regex: \d
  - number: "{{ expected }}"
  - refusal: false
  - token_f1: It is 4.
  - edit_distance: It is 4!
  - bleu: It is 4.
  - rouge: It is 4.
  - similar: Four.
  - is_json: true
  - contains_json: true
  - json_schema:
      type: object
  - min_length: 2
  - max_length: 80
  - min_words: 1
  - max_words: 20
  - max_latency_ms: 600000
  - max_cost: 1
  - tool_called:
      name: listNotes
      arguments:
        q: hours
  - tool_order:
      - listNotes
  - tool_sequence: []
  - max_tool_calls: 1
  - retrieved: hours
  - cites: true
  - module: ./check.mjs
  - command: echo true
  - javascript: output.length > 2
  - promptfoo_javascript: output.includes('4')
  - promptfoo_python: "'4' in output"
  - judge: Is polite.
  - correct: true
  - relevant: true
  - grounded: true
  - relevant_context: true
  - unbiased: true
  - non_toxic: true
  - mentions:
      - a number
  - promptfoo_rubric: Is polite.
  - step: model
  - path: total
  - extract: is (.*)
  - group:
      - contains: "4"
        weight: 2
      - not_contains: sorry
  - name: voted
    judge: Is short.
    votes: 3
    informational: true
