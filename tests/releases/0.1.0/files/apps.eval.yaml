project: maths
judge:
  model: judge
prices:
  careful:
    input: 1
    output: 2
cases:
  - input: 2 + 2
    old:
      answer: It is 4.
    checks:
      - contains: "4"
apps:
  - name: backend
    http:
      url: ${SCRIPT_URL}/chat
      output: text
    sources:
      - hours.md
  - name: in-process
    module: ./app.mjs
  - name: any-language
    command: echo 4
    version: first
  - name: last-week
    recorded: old.answer
  - name: agent
    model: careful
    apis:
      - url: ${SCRIPT_URL}
        schema: notes.json
  - name: handbook
    model: careful
    knowledge:
      - name: files
        source:
          files:
            - hours.md
        rag_settings:
          embedding_model: meaning
      - name: site
        source:
          web:
            urls:
              - ${SCRIPT_URL}/site
      - name: own
        source:
          text: Lessons start at nine.
        rag_settings:
          index_url: ${SCRIPT_URL}/index
          query_url: ${SCRIPT_URL}/search
