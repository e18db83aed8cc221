project: document-chat
name: selected-notes
description: A chat back end must answer from the note that was selected, and from no other.
cases: cases.yaml

apps:
  - name: document-chat
    module: ./app.ts
    sources: [app.ts, backend.ts]
    # The model behind context.chat().
    chat: { model: SmolLM2-360M-Instruct, temperature: 0, max_tokens: 50 }

checks:
  - name: selected note retrieved
    retrieved: "{{ selected.id }}"
  - name: other note not retrieved
    not_retrieved: "{{ unselected.id }}"
  - name: other note not mentioned
    not_contains_any: "{{ unselected.terms }}"
  - name: right answer
    contains: "{{ expected }}"

recordings: replies.jsonl
