project: maths
judge:
  model: judge
prices:
  careful:
    input: 1
    output: 2
repeats: 2
cases:
  - input:
      sum:
        - 2
        - 2
  - input:
      - role: user
        content: 2 + 2
  - turns:
      - input: 2 + 2
        checks:
          - number: 4
      - input: 3 - 1
  - input: What do these say?
    attachments:
      - dot.png
      - hours.md
      - path: scan.pdf
        selected: false
apps:
  - name: reader
    model: careful
