project: maths
judge:
  model: judge
prices:
  careful:
    input: 1
    output: 2
name: sums
cases: sums.csv
apps:
  - name: tutor
    model: careful
    system_prompt: You help with arithmetic.
    prompt: "{{ question }}"
checks:
  - number: "{{ expected }}"
  - name: polite
    judge: Is polite.
    only:
      tags:
        - easy
recordings: replies.jsonl
gate:
  baseline: baseline.json
  max_errors: 1
